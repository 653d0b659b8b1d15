"""One spelling for each word of a name, so that "North Fifth Street" and "N 5th St." are the same words.

A region's file holds names in this spelling: a change here needs a new version of its format.
"""

import re
from collections.abc import Iterator

from spacy_geosocial.gazetteer.names import fold

Words = tuple[str, ...]

# The first spelling of each group stands for the rest. After these, a word is nearly always a road's name.
_ROADS = (
    "st street str saint, ave avenue av, rd road, blvd boulevard blv bvd boul, pkwy parkway pky pkway pwy, "
    "fwy freeway frwy, expy expressway expwy exwy xway, tpke turnpike tpk, hwy highway route rt rte hiway sr"
)
_WAYS = (
    "dr drive doctor drv, ln lane, ct court crt, pl place, ter terrace terr, cir circle, cres crescent, trl trail, "
    "aly alley, sq square, plz plaza, way, loop, row, walk, cl close, path, bypass, mwy motorway, cswy causeway, "
    "salai, marg"
)
_DIRECTIONS = "n north, s south, e east, w west, ne northeast, nw northwest, se southeast, sw southwest"
_SITES = (
    "school sch, elementary elem, academy acad, college, university univ uni, institute inst, hospital hosp, clinic, "
    "church, chapel, cathedral, mosque, temple, synagogue, center centre ctr cntr, library lib, station stn sta, "
    "park pk, playground plgd, field fields, stadium, arena, hall, mall, market mkt, supermarket supermarkets, "
    "pharmacy, restaurant, cafe, pizza, deli, grocery, store, shop, bank, hotel, inn, museum, theater theatre, zoo, "
    "airport, terminal, bridge, tunnel, apartments apts, tower, building bldg, cemetery, shelter, camp, office, "
    "river riv, creek crk ck, lake lk, pond, canal, bayou, reservoir, beach, garden gardens gdns"
)
_OTHERS = (
    "mt mount, ft fort feet foot, ngr nagar, hts heights hgts, "
    "vlg village vill, jr junior, intl international, natl national, "
    "i interstate ih, mem memorial, med medical, dept department, pct precinct, govt government, "
    "isl island isle, sts saints"
)
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = dict(
    zip(
        "one two three five eight nine twelve".split(),
        "first second third fifth eighth ninth twelfth".split(),
        strict=True,
    )
)


def _groups(listing: str) -> dict[str, str]:
    return {word: group.split()[0] for group in listing.split(",") for word in group.split()}


def _numerals() -> Iterator[tuple[str, str]]:
    def both(word: str) -> tuple[str, str]:
        return word, _ORDINALS.get(word) or re.sub("y$", "ie", word) + "th"

    for number, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1):
        yield from ((form, str(number)) for form in both(word))
    for tens, word in enumerate(_TENS.split(), 2):
        yield from ((form, f"{tens}0") for form in both(word))
        for units, last in enumerate(_UNITS.split(), 1):
            yield from ((word + form, f"{tens}{units}") for form in both(last))


ROADS, WAYS, DIRECTIONS, SITES = (frozenset(_groups(group).values()) for group in (_ROADS, _WAYS, _DIRECTIONS, _SITES))
STREET_TYPES = ROADS | WAYS
SPELLINGS = _groups(",".join([_ROADS, _WAYS, _DIRECTIONS, _SITES, _OTHERS])) | dict(_numerals())
# One word for several. Those that are something else as often are for posts only.
INITIALS = {"hs": ("high", "school"), "jhs": ("jr", "high", "school"), "ps": ("public", "school")}
LOOSE_INITIALS = {
    "es": ("elementary", "school"),
    "ms": ("middle", "school"),
    "mlk": ("martin", "luther", "king"),
    "jfk": ("john", "f", "kennedy"),
    "n": ("and",),
    "u": ("university",),
    "x": ("cross",),
}
# Of "Twenty-second" and "North East".
_FIRST_HALVES = frozenset(f"{_TENS} north south".split())
_COMPOUNDS = DIRECTIONS | {str(number) for number in range(21, 100)}
_INITIALS_RUN = re.compile(r"\b[a-z](?: [a-z]\b)+")  # "G. S. T. Road" is GST Road
_PIECE = re.compile(r"(\d+)(?:(?:st|nd|rd|th)(?!reet))?|(\D+)")


def spelling_of(word: str) -> Words:
    """Of one folded word. Digits stand apart from letters, less an ordinal's ending: "I45" is i, 45."""
    if word.isalpha():
        return INITIALS.get(word) or (SPELLINGS.get(word, word),)
    return tuple(
        part
        for digits, rest in _PIECE.findall(word)
        for part in (spelling_of(rest) if rest.isalpha() else (digits or rest,))
    )


def words_of_name(name: str) -> Words:
    """Less a leading "The", which a mention never has."""
    folded = fold(name)
    if len(folded) > 1 and min(map(len, folded)) == 1:
        folded = _INITIALS_RUN.sub(lambda run: run[0].replace(" ", ""), " ".join(folded)).split()
    if _FIRST_HALVES.isdisjoint(folded):
        words = [word for spelling in map(spelling_of, folded) for word in spelling]
    else:
        words, before = [], ""
        for word in folded:
            if before in _FIRST_HALVES and SPELLINGS.get(before + word) in _COMPOUNDS:
                words[-1:], before = spelling_of(before + word), ""
            else:
                words, before = [*words, *spelling_of(word)], word
    return tuple(words[1:] if len(words) > 1 and words[0] == "the" else words)


key_of_words = " ".join
