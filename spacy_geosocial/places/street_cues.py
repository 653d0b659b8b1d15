"""What the words around the mentions say of streets: house numbers, crossings and stretches."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from spacy_geosocial.places.relations import gaps_before


class Link(StrEnum):
    """How a mention is tied to an earlier one."""

    AT = "at"  # "High St & 5th Ave"
    ON = "on"  # "the Walgreens on Hillside"
    NEAR = "near"
    BOUND = "bound"  # Y and Z in "X between Y and Z"
    LISTED = "listed"


class StreetCues(NamedTuple):
    house: str = ""
    streetness: float = 0.0  # the log-odds that the words before it add to a street, against a town of its name
    link: Link | None = None
    partner: int | None = None


SIGN_OF_A_CROSSING = 3.0
ALONG = "on onto along down off".split()
HEADINGS = "nb sb eb wb northbound southbound eastbound westbound".split()
# After these, "on" is not where a thing is.
NOT_WHERE = (
    "attack attacks war update updates effect impact focus sanctions ban count counting depends crush based".split()
)

_THE = r"(?: the)?(?: \d{1,5}(?:-\d\d)?)?"
_AND = re.compile(r"\.? ?(?:and|&|&amp;|n|/|\+|x|-|–|meets|crosses)(?: the)?")
# Of one clause: "is closed", "NB". A stop may only be an abbreviation's.
_FEW_WORDS = r"(?:\.?,? ?|(?:(?!(?:and|but|or|also|another|then|i|we|they)\b)[a-z/']+ ){1,4})"
_AT = re.compile(rf"{_FEW_WORDS}(?:at|@|(?:corner|intersection|junction|jct) (?:of|with)|cross street){_THE}")
_ON = re.compile(rf"{_FEW_WORDS}on{_THE}")
_BESIDE = "near|nr|by|off|off of|past|before|after|approaching|under|over|onto|(?:north|south|east|west|[nsew]) of"
_NEAR = re.compile(rf"{_FEW_WORDS}(?:{_BESIDE}){_THE}")
_BETWEEN = re.compile(rf"{_FEW_WORDS}(?:between|btwn|btw|bet|b/w|b/t|from){_THE}")
_UP_TO = re.compile(r"\.? ?(?:and|&|&amp;|n|-|–|(?:all the way |up |down )?to|until|through|thru)(?: the)?")
_PLURAL = re.compile(r"\.?,? (?i:are|were|have|both|all|remain)\b|, [A-Z\d]\w+ .{0,20}\band\b")
_HOUSE = re.compile(r"(?<![\w$.:/-])(\d{1,5}(?:[- ]\d\d)?[a-z]?),?$")
_COUNTED = re.compile(r" (?:homes|houses|residents|families|people|businesses|shops|properties)\b", re.IGNORECASE)
_LEADS = (
    (re.compile(rf"\b(?:in|(?:{'|'.join(NOT_WHERE)}) on)$"), -7.0),
    (re.compile(rf"\b(?:{'|'.join(ALONG + HEADINGS)}|(?:off|corner|intersection|junction) of)(?: the)?$"), 8.5),
    (re.compile(r"\b(?:to|from)$"), -2.0),
    (re.compile(r"(?:@|\b(?:at|avoid|take|took))(?: the)?$"), 3.0),
)
_AFTER_A_STREET = re.compile(rf" (?:{'|'.join(HEADINGS)}|exit|ramp|(?:is |was )?(?:closed|blocked))\b", re.IGNORECASE)


def read_street_cues(text: str, extents: Sequence[tuple[int, int]]) -> list[StreetCues]:
    """`extents` are the mentions' characters, in order."""
    gaps, cues = gaps_before(text, extents), list[StreetCues]()
    for number, (gap, (_, end)) in enumerate(zip(gaps, extents, strict=True)):
        house = None if _COUNTED.match(text, end) else _HOUSE.search(gap)
        streetness = next((odds for pattern, odds in _LEADS if pattern.search(gap)), 0.0)
        streetness = max(streetness, 5.0) if house or _AFTER_A_STREET.match(text, end) else streetness
        link, partner = _link(gap, cues, bool(_PLURAL.match(text, end)) or gaps[number - 1].endswith("both"))
        if link is not None and (link == Link.LISTED or _AND.fullmatch(gap)) and (gap != "," or cues[-1].link):
            streetness = cues[-1].streetness
        if link == Link.AT and gap in ("/", "&", "&amp;") and not streetness:
            streetness, cues[-1] = SIGN_OF_A_CROSSING, cues[-1]._replace(streetness=SIGN_OF_A_CROSSING)
        cues.append(StreetCues(house[1] if house else "", streetness, link, partner))
    return cues


def _link(gap: str, earlier: list[StreetCues], is_plural: bool) -> tuple[Link | None, int | None]:
    if not earlier:
        return None, None
    last, number = earlier[-1], len(earlier) - 1
    if last.link == Link.BOUND and last.partner == number - 1 and _UP_TO.fullmatch(gap):
        return Link.BOUND, last.partner
    if _AND.fullmatch(gap):
        return Link.LISTED if is_plural or last.link == Link.LISTED else Link.AT, number
    if gap.removeprefix(".") in (",", ", and"):
        return Link.LISTED, number
    patterns = ((_BETWEEN, Link.BOUND), (_NEAR, Link.NEAR), (_AT, Link.AT), (_ON, Link.ON))
    link = Link.AT if not gap else next((link for pattern, link in patterns if pattern.fullmatch(gap)), None)
    return link, None if link is None else number
