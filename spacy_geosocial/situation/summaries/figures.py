"""The figures that a post gives: how many of what, and where."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_geosocial.situation.cues import SCALES, UNITS, words
from spacy_geosocial.situation.subjects import CLAUSE_END, clause_around, is_asked, is_negated, lead_up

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
        "acres": "acres acre",
        "hectares": "hectares",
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
    "said to found remain remains officially seriously critically badly left completely thought presumed"
)
# After these a number counts something else, or is a change and no total.
_NO_COUNT = words(
    "more other new further additional year years yr yrs month months week weeks day days hour hours hrs minute "
    "minutes min mins am pm km miles m ft feet of in at on and or after as for from with when near by storey story"
)
_ANY_CASE = re.IGNORECASE | re.ASCII  # otherwise "İ" matches an "i", and is in no table
_QUALIFIER = r"(?:(?:at\ least|more\ than|over|nearly|about|almost|around|some|up\ to)\ )?"
_NUMBER = rf"""(?<![\w.,:/#$£€])(?<![^\d]-)(?<!hundred\ )(?<!hundred\ and\ )(?<!thousand\ )(?!(?<=\d\ )\d{{3}}\b)
    (?P<digits>\d{{1,3}}(?:,\d{{2,3}}){{1,3}}|\d{{1,9}}(?:\.\d{{1,2}})?
      |(?:{"|".join(sorted(UNITS, key=len, reverse=True))})(?:[ -](?:{"|".join(list(UNITS)[1:10])}))?)
    (?P<scale>k|\ (?:{"|".join(SCALES)}))?\+?(?![\w/]|[.,:]\d)"""
_NUMBERS = re.compile(_NUMBER, _ANY_CASE | re.VERBOSE)
_MENTIONS = re.compile(rf"\b(?:{'|'.join(_MEASURES)}|toll|magnitude|without|\w*quake)\b", re.IGNORECASE)
_AFTER = re.compile(r"%|[a-z]+|\S", re.IGNORECASE)
_VERB_BEFORE = re.compile(rf"\b({'|'.join(_ACTIVE)})\ {_QUALIFIER}$", _ANY_CASE | re.VERBOSE)
_TOLL_BEFORE = re.compile(
    r"\b(?:(\w+ )?toll\b|number of (dead|deaths|people killed|injured|missing)\b)(?:[^\d.;!?]|from [\d,]+ ){0,100}$"
    r"|\b(dead|deaths|injured|missing): $",
    _ANY_CASE,
)
_NONE = re.compile(r"\bno (?:reported |confirmed )?(deaths|fatalities|injuries)\b", _ANY_CASE)
_NOT_NOW = re.compile(
    r"\b(?:could|may|might|would|will|if|expected|earlier|previously|last year|years ago|in 1\d{3})\b", _ANY_CASE
)
# A post that sets its scene in an earlier century is about another disaster in what follows.
_DAY = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.]{0,6} \d\d?(?:\w\w)?,?"
_LONG_AGO = re.compile(rf"(?:(?:^|[.:!?] )(?:back )?in|(?<!since ){_DAY}) 1\d{{3}}\b", _ANY_CASE)
# A few people are so in many spots at once, and each report is of another.
_OF_ONE_SPOT = words("trapped stranded missing rescued arrested flooded collapsed closed")
_OTHER_TOLLS = words("a its structure property home house damage economic financial")
LEAST_TOTAL = 20
_MAGNITUDE = re.compile(r"(?:magnitude[ :-]{0,2}|\bM ?)(\d\.\d)\b|\b(\d\.\d)[ -]?(?:magnitude|(?:earth)?quake)", re.I)


class Figure(NamedTuple):
    measure: str  # "dead", "home destroyed"
    value: float
    start: int


def measures_named(wording: Iterable[str]) -> set[str]:
    return {_MEASURES.get(word, "dead") for word in wording if word in _MEASURES or word == "toll"}


def figures_in(text: str, start: int, end: int) -> Iterator[Figure]:
    """Those that are totals of the present, and so can be compared with other posts'."""
    for figure in _figures(text, start, end) if _MENTIONS.search(text, start, end) else ():
        is_local = figure.value < LEAST_TOTAL and figure.measure.rpartition(" ")[2] in _OF_ONE_SPOT
        clause = clause_around(text, figure.start)
        is_past = _NOT_NOW.search(text, *clause) or _LONG_AGO.search(text, max(clause[0] - 150, 0), figure.start)
        if not (is_local or is_past or is_asked(text, figure.start)):
            yield figure


def _figures(text: str, start: int, end: int) -> Iterator[Figure]:
    if not re.search(r"aftershock|second|another", text[start:end], _ANY_CASE):
        for match in _MAGNITUDE.finditer(text, start, end):
            yield Figure("magnitude", float(match[1] or match[2]), match.start())
    for match in _NONE.finditer(text, start, end):
        yield Figure(_MEASURES[match[1].lower()], 0, match.start())
    for match in _NUMBERS.finditer(text, start, end):
        after = text[match.end() : min(end, match.end() + 70)].lower()
        following = _AFTER.findall(
            re.sub(r"http| -|lost (?:their|his|her)", lambda cut: "." * (cut[0][0] != "l"), after)
        )
        before, lead = text[max(start, match.start() - 120) : match.start()], lead_up(text, match.start())
        is_a_year = re.fullmatch(r"(?:19|20)\d\d", match[0]) and lead[-1:] in (["in"], ["of"], ["since"], ["the"])
        if is_a_year or lead[-1:] in (["from"], ["suspect"]) or "another" in lead[-2:] or is_negated(lead[-2:]):
            continue
        # "12 killed 40 injured", but "the blast killing 12 is blamed"
        is_object = before.lower().endswith(("ing ", "s ")) and _VERB_BEFORE.search(before)
        if measure := (not is_object and _counted(following)) or _done(before, following):
            yield Figure(measure, _value(match), match.start())


def _value(match: re.Match[str]) -> float:
    digits, scale = match["digits"].lower(), (match["scale"] or "").strip().lower()
    count = (
        float(digits.replace(",", "")) if digits[0].isdigit() else sum(map(UNITS.__getitem__, re.split("[ -]", digits)))
    )
    return count * (1000 if scale == "k" else SCALES.get(scale, 1))


def _measure(nouns: list[str], done: str) -> str:
    if done in ("acres", "hectares"):
        return done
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
        kind = (toll[1] or toll[2] or toll[3] or "").strip().lower()
        is_other = re.search(r"toll[ -](?:free|road|booth|plaza|bridge|way)", before, _ANY_CASE) or kind in _OTHER_TOLLS
        return None if is_other else _MEASURES.get(kind.replace("injury", "injured"), "dead")
    return None
