"""The word graph, and the paths through it that join two or three posts.

A node is two words with their tags, and a path follows one sentence to a node and goes on along another. Most such
paths say what nobody said, so a path may change over only where the second sentence has said, from its first word on,
what the first has just said. All that follows then keeps the subject that its own post gave it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from spacy_geosocial.situation.cues import HEDGES, REPORTING, STATES, TURNING, is_number, words
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.pieces import Piece
from spacy_geosocial.text.normalizing.usage import usage
from spacy_geosocial.text.tagging.tagger import BUNDLED_WEIGHTS, WordTagger

MOST_PER_NODE = 12
MOST_HOURS_APART = 48
MOST_WORDS = 32

# None of these picks one thing out of several, as "second", "old" and "northern" do.
_ORNAMENTS = words("the a an massive huge deadly powerful historic famous iconic devastating tragic terrible horrific")
_NEVER_JOINED = (TURNING - STATES.keys()) | REPORTING | words('another but " “ ” ( ) ; he she they it i we you')
_LEADS_IN = words("after as")
_DISASTERS = words(
    "earthquake quake flood flooding fire wildfire bushfire explosion blast collapse crash storm typhoon hurricane "
    "cyclone tornado tsunami landslide eruption shooting bombing disaster tragedy"
)
_NOMINAL = ("NOUN", "PROPN")


class Step(NamedTuple):
    """A word of a path."""

    piece: Piece
    post: int
    word: str  # in lower case
    tag: str
    is_place: bool

    @property
    def is_name(self) -> bool:
        return self.is_place or (self.tag == "PROPN" and self.piece.text[0].isupper() and not _is_common(self.word))

    @property
    def is_fact(self) -> bool:
        return self.is_place or is_number(self.word)


Path = tuple[Step, ...]
Node = tuple[tuple[str, str], ...]


@cache
def _tagger() -> WordTagger:
    return WordTagger(BUNDLED_WEIGHTS)


def joined_paths(statements: Mapping[int, list[Piece]], digests: Sequence[Digest]) -> list[Path]:
    """Each says more than any one of its posts, and nothing that they do not."""
    sentences = _sentences(statements, digests)
    graph: dict[Node, list[tuple[Path, int]]] = defaultdict(list)
    for sentence in sentences:
        for end, node in _nodes(sentence):
            if len(graph[node]) < MOST_PER_NODE:
                graph[node].append((sentence, end))
    found: dict[tuple[str, ...], Path | None] = dict.fromkeys(map(_wording, sentences))

    def onward(path: Path) -> Iterator[Path]:
        posts = {step.post for step in path}
        for end, node in _nodes(path):
            for other, start in graph.get(node, ()):
                post = other[0].post
                if post in posts or not all(_are_close(digests[post], digests[own]) for own in posts):
                    continue
                if (joined := _join(path, end, other, start)) and _wording(joined) not in found:
                    found[_wording(joined)] = joined
                    yield joined

    of_two = [path for sentence in sentences for path in islice(onward(sentence), MOST_PER_NODE)]
    of_three = [longer for path in of_two for longer in islice(onward(path), 2)]
    return [path for path in of_two + of_three if len(path) <= MOST_WORDS and len({step.post for step in path}) > 1]


def _wording(path: Path) -> tuple[str, ...]:
    return tuple(step.word for step in path if step.word not in _ORNAMENTS)


def _are_close(one: Digest, other: Digest) -> bool:
    return not (one.timestamp and other.timestamp) or abs(one.timestamp - other.timestamp) < MOST_HOURS_APART * 3600


def _is_common(word: str) -> bool:
    use = usage().of(word)
    return bool(use.standing) and not use.capitals > 0.75 and use.zipf > 2.5


def _sentences(statements: Mapping[int, list[Piece]], digests: Sequence[Digest]) -> list[Path]:
    """The posts that are one plain sentence, without their full stops and in sentence case."""
    plain = {}
    for post, pieces in statements.items():
        said = [piece.text.lower().replace("’", "'") for piece in pieces]
        if _NEVER_JOINED.isdisjoint(said) and not any(piece.ends_sentence for piece in pieces[:-1]) and pieces[1:]:
            in_place = [any(start <= piece.start < end for start, end, _ in digests[post].places) for piece in pieces]
            plain[post] = _in_sentence_case(pieces[:-1], in_place), said, in_place
    tags = iter(_tagger().tag([[piece.text for piece in pieces] for pieces, _, _ in plain.values()]) if plain else ())
    return [
        tuple(Step(piece, post, said[n], next(tags), in_place[n]) for n, piece in enumerate(pieces))
        for post, (pieces, said, in_place) in plain.items()
    ]


def _in_sentence_case(pieces: list[Piece], in_place: list[bool]) -> list[Piece]:
    """A headline has capitals on common words, which beside a name may be part of it: "Dharara Tower"."""
    common = [not is_place and _is_common(piece.text.lower()) for piece, is_place in zip(pieces, in_place, strict=False)]
    telling = [piece.text[0].isupper() for piece, is_common in zip(pieces[1:], common[1:], strict=True) if is_common]
    if sum(telling) < max(2, len(telling) / 2):
        return pieces
    cased = []
    for index, piece in enumerate(pieces):
        follows_a_name = index and not common[index - 1] and pieces[index - 1].text.istitle() and not in_place[index - 1]
        is_kept = not common[index] or (follows_a_name and not piece.text.endswith(("s", "ed")))
        cased.append(piece if is_kept else piece._replace(text=piece.text.lower()))
    return cased


def _nodes(path: Path) -> Iterator[tuple[int, Node]]:
    """Each with the position that follows it."""
    tagged = [(step.word, "NOUN" if step.tag in _NOMINAL else step.tag) for step in path]
    return ((end, (tagged[end - 2], tagged[end - 1])) for end in range(2, len(path) + 1))


def _join(first: Path, end: int, second: Path, start: int) -> Path | None:
    """`first` up to `end`, and `second` from `start`."""
    shared, dropped, tail = second[:start], first[end:], second[start:]
    if not tail or not any(step.is_name for step in shared):
        return None
    is_same_start = _wording(first[:end]) == _wording(shared)
    if is_same_start and shared[-1].word == ":" and _is_a_subject(shared[:-1]):
        return _listed(first, dropped, tail)
    if not _may_follow(dropped) or not _may_follow(tail):
        return None
    if is_same_start and _is_a_subject(shared) and dropped:
        return _coordinated(first, dropped, tail)
    begin = _alignment(first[:end], shared)
    facts = {step.word for step in tail if step.is_fact}
    # What is left out must not tell the two posts' subjects apart: "in Gorkha" and "in Patan".
    if begin is None or any(step.is_fact and step.word not in facts for step in dropped):
        return None
    lead = first[:begin]
    if lead:
        is_clause = lead[-1].word in _LEADS_IN and any(step.tag == "VERB" for step in shared[1:])
        # "Six rescued after quake hits Nepal" does not go on "near Gorkha".
        takes_over = any(step.is_fact for step in lead) and any(step.is_place for step in tail)
        lends = any(step.is_place for step in lead) and facts
        if not is_clause or takes_over or lends or tail[0].tag == "VERB" or tail[0].word in _LEADS_IN:
            return None
    return None if _wording(tail) == _wording(dropped)[: len(_wording(tail))] else first[:end] + tail


def _may_follow(rest: Path) -> bool:
    """A cut inside a name or a compound changes what it names: "Waco | hospital", "Bank | of Nepal"."""
    return not rest or (rest[0].tag in ("VERB", "AUX", "ADP", "SCONJ") and rest[0].word != "of") or rest[0].word == ","


def _is_a_name(path: Path) -> bool:
    return all(step.piece.text[0].isupper() and step.tag in _NOMINAL for step in path if step.word not in _ORNAMENTS)


def _is_a_subject(path: Path) -> bool:
    """One thing that all posts mean by it: a name, or a named disaster such as "Texas plant explosion"."""
    is_a_phrase = all(step.tag in (*_NOMINAL, "ADJ") or step.word in _ORNAMENTS for step in path)
    return _is_a_name(path) or (is_a_phrase and path[-1].word.removesuffix("s") in _DISASTERS)


def _has_news(said: Path, tail: Path) -> bool:
    """Whether the tail neither repeats nor contradicts what is said."""
    states = [STATES[step.word].axis for step in said + tail if step.word in STATES]
    repeats = set(_wording(said)).intersection(step.word for step in tail if step.tag in ("VERB", *_NOMINAL))
    return not repeats and len(set(states)) == len(states)


def _listed(first: Path, said: Path, tail: Path) -> Path | None:
    """Two clauses under one heading. Either both have a place or neither has, so that none is lent."""
    have_verbs = all(any(step.tag == "VERB" for step in part) for part in (said, tail))
    are_placed = {any(step.is_place for step in part) for part in (said, tail)}
    if not have_verbs or len(are_placed) > 1 or not _has_news(said, tail):
        return None
    return (*first, tail[0]._replace(piece=Piece(";", -1, -1, False), word=";", tag="PUNCT", is_place=False), *tail)


def _coordinated(first: Path, said: Path, tail: Path) -> Path | None:
    """Two things that one named subject does, with no figure to be taken for the other's place."""
    if any(step.word in ("and", ",", ":", "-", "to", *_LEADS_IN, *HEDGES) for step in said):
        return None
    verbs, both = (said[0], tail[0]), said + tail
    agree = all(verb.tag == "VERB" for verb in verbs) and any(
        all(verb.word.endswith(ending) for verb in verbs) for ending in ("s", "ed")
    )
    places = [{step.word for step in part if step.is_place} for part in (said, tail)]
    has_figures = any(is_number(step.word) for step in both)
    if not agree or not _has_news(said, tail) or (any(places) and (has_figures or not all(places))):
        return None
    link = tail[0]._replace(piece=Piece("and", -1, -1), word="and", tag="CCONJ")
    return (*first, link, *tail)


def _alignment(said: Path, shared: Path) -> int | None:
    """Where in `said` the words of `shared` begin, if they run to its end with nothing that alters them between."""
    wanted, index = list(_wording(shared)), len(said)
    while wanted and index:
        if said[index - 1].word == wanted[-1]:
            wanted.pop()
            index -= 1
        elif said[index - 1].word in _ORNAMENTS:
            index -= 1
        elif (opening := _aside_start(said[:index], wanted)) is not None:
            index = opening
        else:
            return None
    while index and said[index - 1].word in _ORNAMENTS:
        index -= 1
    return None if wanted else index


def _aside_start(said: Path, subject: list[str]) -> int | None:
    """What is said of a name in passing is true of it in any sentence: "built in 1832", ", a landmark,"."""
    start = next((n for n in range(1, len(said) - 1) if list(_wording(said[:n])) == subject), None)
    if start is None or not _is_a_name(said[:start]) or not any(step.is_name for step in said[:start]):
        return None
    aside = said[start:]
    if aside[0].word == aside[-1].word == "," and aside[1].word in ("a", "an", "the", "which", "built"):
        return start
    is_dated = len(aside) == 3 and aside[0].tag == "VERB" and aside[1].word == "in" and aside[2].word.isdecimal()
    return start if is_dated else None
