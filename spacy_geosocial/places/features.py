"""What the place recogniser sees. Stored weights depend on it: a change needs a new version of the CRF format."""

import re
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from spacy_geosocial.crf.features import GAP, Batch, Templates, code, lay_out
from spacy_geosocial.gazetteer import Gazetteer
from spacy_geosocial.gazetteer.matcher import is_address, matcher_for
from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.store import Sense
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.word_classes import WordClasses

_DIGIT = re.compile(r"\d")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_RAREST = 7.0
_GROUP_OF_KIND = {"continent": "land", "country": "land", "region": "region", "natural": "natural"}


# The first four are a word's profile. `style` is how its post uses capitals, or that it is in a hashtag, and
# `long_name` is its position in a gazetteer name of several words.
FIELDS = ("case", "cue", "name", "usage", "style", "long_name")
_NAME, _STYLE, _LONG_NAME = map(FIELDS.index, ("name", "style", "long_name"))
_TEMPLATES = Templates(
    FIELDS,
    [
        "style case usage",
        "style case name",
        "long_name case",
        "cue-1 case name",
        "cue-1 usage cue+1",
        "style case-1 case cue case+1",
        "name-2 cue-1 name",
        "name cue+1 name+2",
        "cue-1 case case+1 cue+2",
        "case case+1 cue+1 case+2 cue+3",
    ],
)


class TokenizedPost(NamedTuple):
    words: list[str]
    hashtags: list[tuple[int, int]]  # token offsets, with the "#"


class Profile(NamedTuple):
    """A word in coarse terms, few enough to be combined with its neighbours'."""

    form: str  # the word, or what stands for all the words of its sort
    case: str
    cue: str
    name: str  # what the gazetteer has under it
    usage: str  # whether it is mostly a name, and a place's
    codes: bytes  # those four as a column of `FIELDS`


def _profile(form: str, case: str, cue: str, name: str = "", usage: str = "") -> Profile:
    return Profile(form, case, cue, name, usage, _codes(case, cue, name, usage))


@cache
def _codes(*values: str) -> bytes:
    return np.array([*map(code, values), code(""), code("")], np.uint64).tobytes()


_HANDLE, _LINK = _profile("@a", "@", "handle"), _profile("a.b/", "link", "link")


class PlaceFeatures:
    def __init__(self, gazetteer: Gazetteer, classes: WordClasses) -> None:
        self.classes = classes
        self._matcher = matcher_for(gazetteer)
        self._lexicon = english()
        self._profiles = Memo(self._profile_of)

    def batch(self, posts: Sequence[TokenizedPost]) -> Batch:
        words, bounds = lay_out(post.words for post in posts)
        profiles = list(map(self._profiles.__getitem__, words))
        codes = np.frombuffer(b"".join(map(attrgetter("codes"), profiles)), np.uint64).reshape(-1, len(FIELDS)).T.copy()
        cases = list(map(attrgetter("case"), profiles))
        style, name, long_name = codes[_STYLE], codes[_NAME], codes[_LONG_NAME]
        for post, (start, end) in zip(posts, bounds, strict=True):
            style[start:end] = code(_style(cases[start:end]))
            for first, last in post.hashtags:
                style[start + first : start + last] = code("#word" if last - first == 2 else "#words")
            for first, last, sense in self._matcher.long_names(post.words):
                for position, part in enumerate(["first", *["inner"] * (last - first - 2), "last"], start + first):
                    name[position], long_name[position] = code(part), code(f"{part} {_name_class(sense)}")
        return Batch(list(map(attrgetter("form"), profiles)), _TEMPLATES.apply(codes), bounds, codes)

    def describe(self, form: str) -> tuple[list[str], list[str], list[str]]:
        _, case, cue, name, usage, _ = self._profiles[form]
        lower = form.lower()
        own, near, far = ["bias"], [f"case {case}"], [f"cue {cue}", f"word {lower}"]
        key, sense, _ = self._matcher.word(form)
        if not key:
            return own, near, far
        rarity, in_dictionary = self._lexicon.look_up(key)
        own += [f"ends {lower[-2:]}", f"ends {lower[-3:]}.", f"ends {lower[-4:]}..", f"begins {lower[:3]}"]
        own += [f"length {min(len(key), 6)} {case} {name}", f"rarity {int(rarity or 0)} {in_dictionary} {case}"]
        near += [f"name {name}", f"usage {usage}"]
        if sense:
            own += [f"sense {sense.kind} {sense.role:d} {int(sense.prominence)}", f"name {name} used {usage}"]
        elif key[-1] == "s" and (stem := self._matcher.word(key[:-1]).sense):
            own.append(f"possessive {stem.prominence > 7} {in_dictionary}")
        if word_class := self.classes.get(key):
            own += [f"placeness {word_class.placeness} {word_class.capitals}", f"class {word_class.coarse} {case}"]
            near += [f"fine {word_class.fine}", f"middle {word_class.middle}"]
            far.append(f"coarse {word_class.coarse}")
        return own, near, far

    def _profile_of(self, word: str) -> Profile:
        if word == GAP:
            return _profile(word, "gap", "gap")
        if word.isspace():
            return _profile("\n", "gap", "line")
        if is_address(word):
            return _HANDLE if "@" in word else _LINK
        lower = word.lower()
        if word[0].isdigit():
            cue = "ordinal" if _ORDINAL.fullmatch(lower) else "number" if word.isdigit() else "figure"
            return _profile(_DIGIT.sub("0", lower[:12]), "0", cue)
        cue = CUES.get(lower, "")
        key, sense, _ = self._matcher.word(word)
        if not key:
            return _profile(word, ".", cue)
        case = _case(word)
        word_class = self.classes.get(key)
        usage = f"{max(word_class.capitals, 1)}{word_class.placeness // 2}" if word_class else "?"
        if sense is None:
            return _profile(word, case, cue, "", usage)
        # A place that is large for so rare a word is what the word mostly means.
        fit = sense.prominence + min(self._lexicon.look_up(key)[0] or _RAREST, _RAREST)
        group = "code" if sense.role == Role.CODE else _GROUP_OF_KIND.get(sense.kind, "town")
        return _profile(word, case, cue, f"{group}{min(max(int(fit), 8), 12)}", usage)


def _case(word: str) -> str:
    if not word[0].isupper():
        return "a"
    if not word.isupper():
        return "Aa"
    return "A.A." if "." in word[:-1] else "A" if len(word) < 4 else "AAAA"


def _name_class(sense: Sense) -> str:
    return f"{_GROUP_OF_KIND.get(sense.kind, 'town')}{min(max(int(sense.prominence), 2), 6)}"


def _style(cases: Sequence[str]) -> str:
    """Capitals say much in a post that uses them as usual, and little in any other."""
    lower, title, upper = cases.count("a"), cases.count("Aa"), cases.count("AAAA")
    if upper > lower + title:
        return "upper"
    if not title and not upper:
        return "lower"
    return "title" if title > 2 * lower else "usual"
