"""What the tagger sees. Stored weights depend on it: a change needs a new version of the CRF format."""

import html
import re
from collections.abc import Iterable
from operator import itemgetter
from struct import Struct
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_geosocial.crf.features import GAP, Batch, Templates, lay_out
from spacy_geosocial.gazetteer.matcher import is_address
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.word_classes import WordClass, WordClasses

HANDLE, LINK, HASHTAG, EMOJI = "@a", "a.b/", "#a", "☺"
_LONGEST = 30
_COMMON = 3.6  # the rarity below which a word is a cue to its neighbours' tags
_DIGITS = re.compile(r"\d+")
_STRETCH = re.compile(r"(.)\1\1+")
_PICTURE = re.compile("[\u2190-\u2bff\U0001f000-\U0001faff]")
_UNKNOWN = WordClass(9999, 9999, 9999, 9, 9)

# `cue` is a common word itself, and a rarer one's cluster. `style` is how its post uses capitals.
FIELDS = ("word", "cue", "group", "ending", "shape", "capitals", "case", "style")
_CASE, _STYLE = map(FIELDS.index, ("case", "style"))
_CASES = ("a", "Aa", "A", "aA", "0", ".", GAP, HANDLE, LINK, HASHTAG, EMOJI)
_CASE_CODES = {case: np.array([number, 0], np.uint64).tobytes() for number, case in enumerate(_CASES)}
_ENDINGS = {"ed": 2, "ng": 3, "ly": 4, "er": 5}
_pack_codes = Struct(f"={_CASE}Q").pack
_TEMPLATES = Templates(
    FIELDS,
    [
        "word",
        "word case",
        "case shape",
        "case-2 case-1",
        "case+1 case+2",
        "style case capitals",
        "style case-1 case case+1",
        "capitals-1 case-1 capitals case",
        "capitals case capitals+1 case+1",
        "cue-1 cue",
        "cue cue+1",
        "cue-2 cue-1",
        "cue+1 cue+2",
        "cue-1 ending",
        "ending cue+1",
        "group-1 cue",
        "cue group+1",
    ],
)


class Entry(NamedTuple):
    """What is known of a form, whatever its case."""

    cue: str
    word_class: WordClass
    codes: bytes  # the fields before `case`


def form_of(word: str) -> str:
    """The word without what never bears on a tag, or what stands for all the words of its sort."""
    if not word.isalpha():
        if word.startswith(("http:", "https:", "www.")) or is_address(word):
            return HANDLE if word[0] == "@" else LINK
        if word[:1] == "#" and any(map(str.isalpha, word)):
            return HASHTAG
        if _PICTURE.match(word):
            return EMOJI
        word = html.unescape(word[-_LONGEST:]).replace("’", "'")
        word = _DIGITS.sub(lambda digits: digits[0] if word in ("1", "2", "4") else "0" * min(len(digits[0]), 2), word)
    word = word[-_LONGEST:]
    return _STRETCH.sub(r"\1\1", word) if _STRETCH.search(word) else word


class TagFeatures:
    def __init__(self, classes: WordClasses) -> None:
        self.classes = classes
        self._lexicon = english()
        self._entries = Memo(self._entry_of)
        self._profiles = Memo(self._profile_of)

    def batch(self, texts: Iterable[list[str]]) -> Batch:
        words, bounds = lay_out(texts)
        profiles = list(map(self._profiles.__getitem__, words))
        codes = np.frombuffer(b"".join(map(itemgetter(1), profiles)), np.uint64).reshape(-1, len(FIELDS)).T.copy()
        # Capitals say much in a post that uses them as usual, and little in any other.
        starts = [0, *(end for _, end in bounds)]
        lower, title, upper = (np.add.reduceat(codes[_CASE] == case, starts) for case in range(3))
        style = np.where(upper > lower + title, 4, np.ceil(3 * (title + upper) / (lower + title + upper + 1)))
        codes[_STYLE] = style.repeat(np.diff([*starts, len(words)]))
        return Batch(list(map(itemgetter(0), profiles)), _TEMPLATES.apply(codes), bounds, codes)

    def describe(self, form: str) -> tuple[list[str], list[str], list[str]]:
        cue, word_class, _ = self._entries[form]
        own = ["bias", f"ends {form[-1:]}", f"ends {form[-3:]}..", f"ends {form[-4:]}...", f"begins {form[:2]}"]
        near = [f"ends {form[-2:]}.", f"fine {word_class.fine}", f"middle {word_class.middle}"]
        return own, near, [f"cue {cue}", f"coarse {word_class.coarse}"]

    def _profile_of(self, word: str) -> tuple[str, bytes]:
        """Its form in lower case, and its column of `FIELDS`."""
        form = form_of(word)
        lower = form.lower()
        return lower, self._entries[lower].codes + _CASE_CODES[_case(form)]

    def _entry_of(self, form: str) -> Entry:
        word_class = self.classes.get(form) or _UNKNOWN
        rarity, in_dictionary = self._lexicon.look_up(form)
        is_cue = (rarity or _COMMON) < _COMMON or form == "rt" if form.isalpha() else len(form) < 5
        cue = form if is_cue else f"cluster {word_class.coarse}"
        ending = _ENDINGS.get(form[-2:], form[-1:] == "s")
        shape = 4 * min(len(form), 5) + 2 * in_dictionary + ("-" in form)
        values = crc32(form.encode()), crc32(cue.encode()), word_class.coarse, ending, shape, word_class.capitals
        return Entry(cue, word_class, _pack_codes(*values))


def _case(form: str) -> str:
    if form in (GAP, HANDLE, LINK, HASHTAG, EMOJI):
        return form
    if not form[0].isalpha():
        return "0" if form[0].isdigit() else "."
    if form[0].isupper():
        return "A" if form.isupper() else "Aa"
    return "a" if form.islower() else "aA"
