"""A sentence as the word graph sees it: tagged words, in sentence case."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from spacy_geosocial.situation.cues import ORNAMENTS, REPORTING, STATES, TURNING, is_number, words
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.pieces import Line, Piece
from spacy_geosocial.text.normalizing.usage import usage
from spacy_geosocial.text.tagging.tagger import BUNDLED_WEIGHTS, WordTagger

_NEVER_JOINED = (
    (TURNING - STATES.keys()) | REPORTING | words("another but \" “ ” ( ) ; ' ... … he she they it i we you")
)
NOMINAL = ("NOUN", "PROPN")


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


def wording(path: Path) -> tuple[str, ...]:
    return tuple(step.word for step in path if step.word not in ORNAMENTS)


@cache
def _tagger() -> WordTagger:
    return WordTagger(BUNDLED_WEIGHTS)


def _is_common(word: str) -> bool:
    use = usage().of(word)
    return bool(use.standing) and not use.capitals > 0.6 and use.zipf > 2.5


def plain_sentences(lines: Sequence[Line], digests: Sequence[Digest]) -> list[Path]:
    """The posts that are one plain sentence, without their full stops and in sentence case."""
    plain = {}
    for line in lines:
        post, pieces = line.posts[0], list(line.pieces)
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
    common = [
        not is_place and _is_common(piece.text.lower()) for piece, is_place in zip(pieces, in_place, strict=False)
    ]
    telling = [piece.text[0].isupper() for piece, is_common in zip(pieces[1:], common[1:], strict=True) if is_common]
    if sum(telling) < max(2, len(telling) / 2):
        is_plain = common[0] and not (pieces[1:] and pieces[1].text.istitle()) and pieces[0].text.istitle()
        return [pieces[0]._replace(text=pieces[0].text.lower()), *pieces[1:]] if is_plain else pieces
    cased = []
    for index, piece in enumerate(pieces):
        follows_a_name = (
            index and not common[index - 1] and pieces[index - 1].text.istitle() and not in_place[index - 1]
        )
        is_kept = not common[index] or (follows_a_name and not piece.text.endswith(("s", "ed")))
        cased.append(piece if is_kept else piece._replace(text=piece.text.lower()))
    return cased
