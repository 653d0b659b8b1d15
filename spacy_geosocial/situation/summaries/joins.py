"""Where a path may change from one sentence to another.

Most paths through a word graph say what nobody said. Here every number, place and verb keeps the subject that its own
post gave it, because the two sentences agree word for word on all that comes before the change, or on all after it.
"""

from itertools import groupby

from spacy_geosocial.situation.cues import HAZARDS, HEDGES, ORNAMENTS, STATES, is_number, words
from spacy_geosocial.situation.summaries.pieces import Piece
from spacy_geosocial.situation.summaries.steps import NOMINAL, Path, Step, wording

_LEADS_IN = words("after as")
LONGEST_CLAUSE = 6  # words
_OF_A_HEADLINE = (*NOMINAL, "VERB", "AUX", "ADJ", "ADV", "NUM", "DET")
_SETTING = words("in at near across after following during amid")
_BREAKS = words("and & or , : - – — | /")


def join(first: Path, end: int, second: Path, start: int) -> Path | None:
    """`first` up to `end`, and `second` from `start`."""
    shared, dropped, tail = second[:start], first[end:], second[start:]
    if first[end - 2].word in _SETTING and wording(dropped) == wording(tail):
        return _in_one_setting(first[: end - 2], second[: start - 2], second[start - 2 :])
    if not tail or not any(step.is_name for step in shared):
        return None
    is_same_start = wording(first[:end]) == wording(shared)
    if is_same_start and shared[-1].word == ":" and _is_a_subject(shared[:-1]):
        return _listed(first, dropped, tail)
    if not _may_follow(dropped) or not _may_follow(tail):
        return None
    if is_same_start and dropped and (_is_a_name(shared) or _is_a_subject(shared)):
        return _coordinated(first, dropped, tail) if _is_a_subject(shared) else None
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
    return None if wording(tail) == wording(dropped)[: len(wording(tail))] else first[:end] + tail


def _link(word: str, beside: Step) -> Step:
    return Step(Piece(word, -1, -1, word.isalpha()), beside.post, word, "CCONJ", False)


def _in_one_setting(said: Path, other: Path, setting: Path) -> Path | None:
    """Two things that happen in the same named place or disaster: "Hundreds trapped and scores dead in ..."."""
    said = tuple(_link(",", step) if step.piece.start < 0 and step.word == "and" else step for step in said)
    own = [tuple(steps) for is_link, steps in groupby(said, lambda step: step.piece.start < 0) if not is_link]
    for clause in (*own, other) if said else [()]:
        # After an object, the next subject would read as another: "police kill suspect and children injured".
        has_predicate = len(clause) > 1 and (clause[-1].word.endswith("ed") or clause[-1].word in STATES)
        has_predicate = has_predicate and not any(step.tag == "VERB" for step in clause[:-1])
        # In a longer clause the setting may belong to a part of it: "prayers for those | in Boston".
        is_simple = all(step.tag in _OF_A_HEADLINE and not step.is_place for step in clause)
        if (
            not has_predicate
            or not is_simple
            or len(clause) > LONGEST_CLAUSE
            or clause[0].tag in ("VERB", "AUX", "ADV")
        ):
            return None
    is_named = any(step.is_name for step in setting) and _BREAKS.isdisjoint(step.word for step in setting)
    if not is_named or not _has_news(said, other):
        return None
    return (*said, _link("and", other[0]), *other, *setting)


def _may_follow(rest: Path) -> bool:
    """A cut inside a name or a compound changes what it names: "Waco | hospital", "Bank | of Nepal"."""
    return not rest or (rest[0].tag in ("VERB", "AUX", "ADP", "SCONJ") and rest[0].word != "of") or rest[0].word == ","


def _is_a_name(path: Path) -> bool:
    return all(step.piece.text[0].isupper() and step.tag in NOMINAL for step in path if step.word not in ORNAMENTS)


def _is_a_subject(path: Path) -> bool:
    """A named disaster, such as "Typhoon Zorba" or "Texas plant explosion"."""
    named = wording(path)
    is_a_phrase = all(step.tag in (*NOMINAL, "ADJ") or step.word in ORNAMENTS for step in path)
    return is_a_phrase and bool(named) and (named[-1] in HAZARDS or (named[0] in HAZARDS and _is_a_name(path)))


def _has_news(said: Path, tail: Path) -> bool:
    """Whether the tail neither repeats nor contradicts what is said."""
    states = [STATES[step.word].axis for step in said + tail if step.word in STATES]
    repeats = set(wording(said)).intersection(step.word for step in tail if step.tag in ("VERB", *NOMINAL))
    return not repeats and len(set(states)) == len(states)


def _listed(first: Path, said: Path, tail: Path) -> Path | None:
    """Two clauses under one heading. Either both have a place or neither has, so that none is lent."""
    have_verbs = all(any(step.tag == "VERB" for step in part) for part in (said, tail))
    are_placed = {any(step.is_place for step in part) for part in (said, tail)}
    if (
        not have_verbs
        or any(step.word in (":", "-", "|") for step in said + tail)
        or len(are_placed) > 1
        or not _has_news(said, tail)
    ):
        return None
    return (*first, _link(";", tail[0]), *tail)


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
    return (*first, _link("and", tail[0]), *tail)


def _alignment(said: Path, shared: Path) -> int | None:
    """Where in `said` the words of `shared` begin, if they run to its end with nothing that alters them between."""
    wanted, index = list(wording(shared)), len(said)
    while wanted and index:
        if said[index - 1].word == wanted[-1]:
            wanted.pop()
            index -= 1
        elif said[index - 1].word in ORNAMENTS:
            index -= 1
        elif (opening := _aside_start(said[:index], wanted)) is not None:
            index = opening
        else:
            return None
    while index and said[index - 1].word in ORNAMENTS:
        index -= 1
    return None if wanted else index


def _aside_start(said: Path, subject: list[str]) -> int | None:
    """What is said of a name in passing is true of it in any sentence: "built in 1832", ", a landmark,"."""
    start = next((n for n in range(1, len(said) - 1) if list(wording(said[:n])) == subject), None)
    if start is None or not _is_a_name(said[:start]) or not any(step.is_name for step in said[:start]):
        return None
    aside = said[start:]
    if aside[0].word == aside[-1].word == "," and aside[1].word in ("a", "an", "the", "which", "built"):
        return start
    is_dated = len(aside) == 3 and aside[0].tag == "VERB" and aside[1].word == "in" and aside[2].word.isdecimal()
    return start if is_dated else None
