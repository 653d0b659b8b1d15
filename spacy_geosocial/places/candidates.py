"""The places that a mention may mean, each with what speaks for or against it before any context is weighed."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from spacy_geosocial.gazetteer import Gazetteer
from spacy_geosocial.gazetteer.names import Role, cuts_of, fold
from spacy_geosocial.gazetteer.store import Sense
from spacy_geosocial.gazetteer.variants import demonym_stems, slips_of
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.text.lexicon import english

MOST_CANDIDATES = 80
WELL_KNOWN = 5.5  # the least prominence of a place whose name is recognised when misspelt or cut short
LENGTHS_TO_CORRECT = range(6, 21)
_POSSESSIVE = re.compile(r"['’][sS]?$")
_DIVISIONS = ("region", "district")
_SETTLED = ("city", "district", "region", "country")
_NAMED_FOR = ("city", "region", "country")
_GENERIC_CUES = ("direction", "part", "building", "nature")
_WIDER_AREAS = frozenset("city town village area island islands continent coast valley region".split())
# "Leeds General Hospital" is likely in Leeds. "Leeds Road" and "Leeds Hotel" could be anywhere.
_NAMED_FOR_THEIR_TOWN = frozenset(
    "university uni univ college school hs hospital hosp airport station stn port harbour harbor dam prison jail "
    "court stadium arena mall museum zoo library cathedral center centre market township barracks".split()
)


class Candidate(NamedTuple):
    row: int
    prominence: float
    traits: tuple[str, ...]  # each has a weight in the ranker

    @property
    def approximate(self) -> bool:
        """The mention is a part of it: "east Calgary"."""
        return "part" in self.traits or "in its name" in self.traits


class _Reading(NamedTuple):
    words: list[str]
    trait: str = "as written"
    kinds: tuple[str, ...] = ()
    least_prominence: float = -math.inf


def candidates(gazetteer: Gazetteer, text: str, cut_short: bool = False) -> list[Candidate]:
    """By the closest reading of the mention that the gazetteer knows. `cut_short` is for one that ends in "…"."""
    words = fold(text)
    if not words:
        return []
    found = next(filter(None, (_look_up(gazetteer, text, reading) for reading in _readings(text, words))), [])
    found = found or _town_with_region(gazetteer, words)
    if all(candidate.prominence < WELL_KNOWN for candidate in found):
        guesses = [*_guesses(gazetteer, words, cut_short), *([] if found else _towns_in_name(words))]
        found += (candidate for reading in guesses for candidate in _look_up(gazetteer, text, reading))
    distinct = {candidate.row: candidate for candidate in reversed(found)}
    return sorted(distinct.values(), key=lambda candidate: (-candidate.prominence, candidate.row))[:MOST_CANDIDATES]


def unlisted_traits(text: str) -> tuple[str, ...]:
    """What suggests that the mention is a place which the gazetteer lacks."""
    words = fold(text) or [""]
    if len(words) > 1:
        ending = CUES.get(words[-1], "").replace("venue", "building")
        return "unlisted", f"unlisted {ending if ending in ('street', 'building', 'nature', 'unit') else 'phrase'}"
    rarity, in_dictionary = english().look_up(words[0])
    return ("unlisted", "unlisted word") if in_dictionary and (rarity or math.inf) < 4.5 else ("unlisted",)


def _look_up(gazetteer: Gazetteer, text: str, reading: _Reading) -> list[Candidate]:
    senses = islice(gazetteer.senses("".join(reading.words)), MOST_CANDIDATES)
    return [
        Candidate(sense.row, sense.prominence, (reading.trait, *_traits(text, reading.words, sense)))
        for sense in senses
        if sense.prominence >= reading.least_prominence and (not reading.kinds or sense.kind in reading.kinds)
    ]


def _readings(text: str, words: list[str]) -> Iterator[_Reading]:
    """The closest first."""
    # "Houston's" is Houston, though there may be a Houstons; "St. John's" is itself.
    if _POSSESSIVE.search(text) and len(words) == 1:
        yield _Reading(fold(_POSSESSIVE.sub("", text)))
    if words[0] == "the" and len(words) > 1:
        yield _Reading(words)
        words = words[1:]
    yield _Reading(words)
    if len(words) > 1 and CUES.get(words[-1]) == "unit":
        yield _Reading(words[:-1], kinds=_DIVISIONS)
    if len(words) > 1 and (words[-1] in _WIDER_AREAS or CUES.get(words[-1]) == "unit"):
        yield _Reading(words[:-1], "part" if words[-1] in ("coast", "valley") else "loose")
    if len(words) > 2 and words[1] == "of" and (words[0] in _WIDER_AREAS or CUES.get(words[0]) == "unit"):
        yield _Reading(words[2:], kinds=_DIVISIONS if CUES.get(words[0]) == "unit" else ())
        yield _Reading(words[2:], "loose")
    for skipped in (1, 2):
        if len(words) > skipped and all(CUES.get(word) in ("direction", "part") for word in words[:skipped]):
            yield _Reading(words[skipped:], "part")
    if len(words[-1]) > 4 and words[-1].endswith("s"):
        yield _Reading([*words[:-1], words[-1][:-1]], "as written" if _POSSESSIVE.search(text) else "plural")


def _guesses(gazetteer: Gazetteer, words: list[str], cut_short: bool) -> Iterator[_Reading]:
    """For a mention that is no well-known name as it stands."""
    key = "".join(words)
    for stem in demonym_stems(words[-1]):
        yield _Reading([*words[:-1], stem], "demonym", ("continent", "country", "region"), WELL_KNOWN + 1)
    if len(words) == 1 and len(key) > 4 and not any(sense.kind == "city" for sense in gazetteer.senses(key)):
        yield _Reading([key, "airport"], "loose", ("poi",))
    if cut_short and len(key) > 4:
        for whole in gazetteer.keys_from(key):
            yield _Reading([whole], "cut short", (), WELL_KNOWN)
    elif len(words) == 1 and len(key) in LENGTHS_TO_CORRECT and key.isascii() and not english().look_up(key)[1]:
        for other in filter(gazetteer.has_key, slips_of(key)):
            yield _Reading([other], "misspelt", _SETTLED, WELL_KNOWN)


def _towns_in_name(words: list[str]) -> Iterator[_Reading]:
    if len(words) > 2 and words[0] in _NAMED_FOR_THEIR_TOWN and words[1] == "of":
        yield _Reading(words[2:], "in its name", _NAMED_FOR)
    elif not _NAMED_FOR_THEIR_TOWN.isdisjoint(words[1:][-2:]):
        for size in range(1, min(len(words), 4)):
            # "Central High School" and "Union Station" are named for no town.
            if size > 1 or unlisted_traits(words[0]) == ("unlisted",):
                yield _Reading(words[:size], "in its name", _NAMED_FOR)


def _traits(text: str, words: list[str], sense: Sense) -> Iterator[str]:
    yield sense.kind
    # Talk of a place grows faster than its prominence, once it is known far away.
    yield from (f"prominence over {level}" for level in (6, 7) if sense.prominence > level)
    yield f"{sense.role.name.lower()} name"
    if sense.role == Role.CODE:
        if not text.isupper():
            yield "code in lower case"
    elif text.isupper() and sum(map(len, words)) <= 3 and sense.role != Role.COMMON:
        yield "name in capitals"  # "LA" for a village called La
    if len(words) > 1 and max(map(len, words)) > 1 and cuts_of(words) & ~sense.cuts:
        yield "wrong spacing"
    if sense.kind in _DIVISIONS and sense.role != Role.CODE and all(CUES.get(word) in _GENERIC_CUES for word in words):
        yield "generic name"  # many countries have a region called "North West", "Centre" or "Coast"


def _town_with_region(gazetteer: Gazetteer, words: list[str]) -> list[Candidate]:
    """Some recognisers give "Portland, ME" as one mention."""
    for cut in range(max(len(words) - 3, 1), len(words)):
        outer = [place for place in gazetteer.find("".join(words[cut:])) if place.kind in (*_DIVISIONS, "country")]
        found = [
            Candidate(sense.row, sense.prominence, ("with its region", sense.kind))
            for sense in (gazetteer.senses("".join(words[:cut])) if outer else ())
            if any(gazetteer.lies_in(gazetteer.place(sense.row), area) for area in outer)
        ]
        if found:
            return found
    return []
