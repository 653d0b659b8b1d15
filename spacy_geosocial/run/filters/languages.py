import re
from functools import cache
from itertools import product
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.posts.values import as_language
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.language import is_english
from spacy_geosocial.text.patterns import without_addresses

LEAD_OVER_ENGLISH = 10  # in log odds, to overrule the guess that a post is in English
# A short post in Spanish would often pass for Aragonese, so a rare language competes only if it is asked for.
_COMMON = frozenset(
    "am ar bg bn ca cs da de el es fa fi fr gu ha he hi hr ht hu id it ja kn ko ml mr my ne nl no pa pl pt ro ru si so "
    "sr sv sw ta te th tl tr uk ur vi zh".split()
)
_NO_WORDS = re.compile(r"[#＃]\w+|^RT\b")
_SAME = {"fil": "tl", "nb": "no", "nn": "no"}  # platforms differ in the code that they give
_NAME = re.compile(r"[^\W\d_]+")
LONGEST_NAME = 4  # in words
_UNKNOWN = (None, "und", "zxx")


class Languages:
    """By the language that the export gives, and where it gives none by a guess from the words."""

    def __init__(self, codes: list[str]) -> None:
        self._codes = frozenset(map(_code, codes))
        self._candidates = sorted((self._codes | _COMMON) - {"en"})
        for code in self._codes - {"en"}:
            if code not in _identifier().labels:
                known = ", ".join(sorted(_identifier().labels))
                raise GeosocialError(f"{code!r} is no language code; the codes are {known}")

    def __call__(self, record: Annotated) -> bool:
        if record.get("language") not in _UNKNOWN:
            return _code(record["language"]) in self._codes
        seems_english = is_english(record["text"])
        if not seems_english and self._codes == {"en"}:
            return False
        text = _NO_WORDS.sub(" ", without_addresses(record["text"], " "))
        best, lead = self._best(text)
        # "El Paso tornado" looks Spanish until its name is taken out, which is slow and so comes last.
        if seems_english and (lead <= LEAD_OVER_ENGLISH or self._best(_without_places(text))[1] <= LEAD_OVER_ENGLISH):
            best = "en"
        return best in self._codes

    def _best(self, text: str) -> tuple[str, float]:
        """The likeliest other language, and its lead over English."""
        scores = dict(_identifier().rank(text))
        best = max(self._candidates, key=scores.__getitem__)
        return best, scores[best] - scores["en"]


def _code(given: str) -> str:
    code = as_language(given) or given
    return _SAME.get(code, code)


def _without_places(text: str) -> str:
    words, named = _NAME.findall(text), set[int]()
    for start, size in product(range(len(words)), range(1, LONGEST_NAME + 1)):
        if words[start][0].isupper() and any(world().senses(key_of(" ".join(words[start : start + size])))):
            named.update(range(start, start + size))
    return " ".join(word for number, word in enumerate(words) if number not in named)


@cache
def _identifier() -> Any:
    """It takes most of a second to load, and English posts whose export says so have no need of it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
