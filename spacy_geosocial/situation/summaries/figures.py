"""The figures that a post gives: how many of what, and where."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_geosocial.situation.cues import SCALES, UNITS, words
from spacy_geosocial.situation.subjects import CLAUSE_END, is_negated, lead_up

_MEASURES = {
    word: measure
    for measure, forms in {
        "dead": "dead killed died die dies death deaths fatality fatalities bodies lives perished drowned kills kill "
        "killing",
        "injured": "injured injuries wounded hurt injures injure injuring wounds wounding",
        "missing": "missing unaccounted",
        "evacuated": "evacuated evacuees evacuate evacuates",
        "displaced": "displaced homeless displaces",
        "rescued": "rescued rescues",
        "destroyed": "destroyed destroys destroying lost",
        "damaged": "damaged damages",
        "closed": "closed shut",
        "cancelled": "cancelled canceled",
        "burned": "burned burnt scorched",
        **{word: word for word in "trapped stranded affected flooded collapsed arrested contained".split()},
    }.items()
    for word in forms.split()
}
_ACTIVE = words(
    "kills kill killing killed injures injure injuring injured wounds wounding displaces displaced evacuates "
    "rescues destroys destroying destroyed damages damaged"
)
_PEOPLE = words("people persons person ppl others residents victims")
_SYNONYMS = {"house": "home", "children": "child", "kid": "child", "%": "percent", "families": "family"}
_LINKING = words(
    "is are was were has have had been now still already so far confirmed reported reportedly feared known believed "
    "said to found remain remains officially seriously critically badly left completely thought presumed of the"
)
# After these a number counts something else, or is a change and no total.
_NO_COUNT = words(
    "more other new further additional year years yr yrs month months week weeks day days hour hours hrs minute "
    "minutes min mins am pm km miles m ft feet in at on and or after as for from with when near by storey story"
)
_QUALIFIER = r"(?:(?:at\ least|more\ than|over|nearly|about|almost|around|some|up\ to)\ )?"
_NUMBER = rf"""(?<![\w.,:/#$£€])(?<![^\d]-)
    (?P<digits>\d{{1,3}}(?:,\d{{2,3}}){{1,3}}|\d{{1,9}}(?:\.\d{{1,2}})?
      |(?:{"|".join(sorted(UNITS, key=len, reverse=True))})(?:[ -](?:{"|".join(list(UNITS)[1:10])}))?)
    (?P<scale>k|\ (?:{"|".join(SCALES)}))?\+?(?![\w/]|[.,:]\d)"""
_NUMBERS = re.compile(_NUMBER, re.IGNORECASE | re.VERBOSE)
_MENTIONS = re.compile(rf"\b(?:{'|'.join(_MEASURES)}|toll|magnitude|without|\w*quake)\b", re.IGNORECASE)
_AFTER = re.compile(r"%|[a-z]+|\S", re.IGNORECASE)
_VERB_BEFORE = re.compile(rf"\b({'|'.join(_ACTIVE)})\ {_QUALIFIER}$", re.IGNORECASE | re.VERBOSE)
_TOLL_BEFORE = re.compile(r"\b(injury |injured )?toll\b[^\d.;!?]{0,70}$", re.IGNORECASE)
_MAGNITUDE = re.compile(r"(?:magnitude[ :-]{0,2}|\bM ?)(\d\.\d)\b|\b(\d\.\d)[ -]?(?:magnitude|(?:earth)?quake)", re.I)


class Figure(NamedTuple):
    measure: str  # "dead", "home destroyed"
    value: float
    start: int


def measures_named(wording: Iterable[str]) -> set[str]:
    return {_MEASURES.get(word, "dead") for word in wording if word in _MEASURES or word == "toll"}


def figures_in(text: str, start: int, end: int) -> Iterator[Figure]:
    if not _MENTIONS.search(text, start, end):
        return
    for match in _MAGNITUDE.finditer(text, start, end):
        quake = "aftershock's " if "aftershock" in text.lower() else ""
        yield Figure(f"{quake}magnitude", float(match[1] or match[2]), match.start())
    for match in _NUMBERS.finditer(text, start, end):
        after = _AFTER.findall(
            text[match.end() : min(end, match.end() + 70)].lower().replace("http", ".").replace(" -", ".")
        )
        before, lead = text[max(start, match.start() - 80) : match.start()], lead_up(text, match.start())
        is_a_year = re.fullmatch(r"(?:19|20)\d\d", match[0]) and lead[-1:] in (["in"], ["of"], ["since"], ["the"])
        if is_a_year or "another" in lead[-2:] or "if" in lead or is_negated(lead[-2:]):
            continue
        # "12 killed 40 injured", but "the blast killing 12 is blamed"
        is_object = before.lower().endswith(("ing ", "s ")) and _VERB_BEFORE.search(before)
        if measure := (not is_object and _counted(after)) or _done(before, after):
            yield Figure(measure, _value(match), match.start())


def _value(match: re.Match[str]) -> float:
    digits, scale = match["digits"].lower(), (match["scale"] or "").strip().lower()
    count = (
        float(digits.replace(",", "")) if digits[0].isdigit() else sum(map(UNITS.__getitem__, re.split("[ -]", digits)))
    )
    return count * (1000 if scale == "k" else SCALES.get(scale, 1))


def _measure(nouns: list[str], done: str) -> str:
    noun = _SYNONYMS.get(nouns[-1], nouns[-1].removesuffix("s")) if nouns and nouns[-1] not in _PEOPLE else ""
    return f"{_SYNONYMS.get(noun, noun)} {done}".strip()


def _counted(after: list[str]) -> str | None:
    """ "40 homes were destroyed", "12 dead" """
    nouns: list[str] = []
    for index, word in enumerate(after):
        if word in _MEASURES and (word not in _ACTIVE or word.endswith("ed")):
            following = "".join(after[index + 1 : index + 2])
            is_adjective = not index and following.endswith(("s", "men", "ren")) and len(following) > 4
            return _measure([following] if is_adjective and following != "across" else nouns, _MEASURES[word])
        if word == "without" and after[index + 1 :]:
            return f"without {after[index + 1].replace('electricity', 'power')}"
        if word in _NO_COUNT or len(nouns) > 2 or not (word.isalpha() or word == "%"):
            break
        if word not in _LINKING:
            nouns.append(word)
    return None


def _done(before: str, after: list[str]) -> str | None:
    """ "kills 12", "the toll rises to 40" """
    following = after[0] if after else "."
    is_bare = not following.isalpha() or following in _PEOPLE or bool(CLAUSE_END.fullmatch(following))
    if following in ("-", "%") or following in _NO_COUNT - words("in at on and as after for from with near when"):
        return None
    if verb := _VERB_BEFORE.search(before):
        is_bare = is_bare or following in _NO_COUNT or following in _LINKING or following in _MEASURES
        return _measure([] if is_bare else [following], _MEASURES[verb[1].lower()])
    if toll := _TOLL_BEFORE.search(before):
        is_a_road = re.search(r"toll (?:free|road|booth|plaza|bridge|way)|toll-free|\b(?:a|its) toll", before, re.I)
        return None if is_a_road else "injured" if toll[1] else "dead"
    return None
