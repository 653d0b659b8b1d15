import re
from functools import cache
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.language import is_english

LEAD_OVER_ENGLISH = 10  # in log odds, to overrule the guess that a post is in English
# A short post in Spanish would often pass for Aragonese, so a rare language competes only if it is asked for.
_COMMON = frozenset(
    "am ar bg bn ca cs da de el es fa fi fr gu ha he hi hr ht hu id it ja kn ko ml mr my ne nl no pa pl pt ro ru si so "
    "sr sv sw ta te th tl tr uk ur vi zh".split()
)
_NO_WORDS = re.compile(r"https?://\S+|[@#]\w+|^RT\b")
_UNKNOWN = (None, "und", "zxx")


class Languages:
    """By the language that the export gives, and where it gives none by a guess from the words."""

    def __init__(self, codes: list[str]) -> None:
        self._codes = frozenset(re.split("[-_]", code.strip().lower())[0] for code in codes)
        self._candidates = sorted((self._codes | _COMMON) - {"en"})
        for code in self._codes - {"en"}:
            if code not in _identifier().labels:
                known = ", ".join(sorted(_identifier().labels))
                raise GeosocialError(f"{code!r} is no language code; the codes are {known}")

    def __call__(self, record: Annotated) -> bool:
        if record.get("language") not in _UNKNOWN:
            return record["language"] in self._codes
        seems_english = is_english(record["text"])
        if self._codes == {"en"} or (seems_english and "en" in self._codes):
            return seems_english and "en" in self._codes
        scores = dict(_identifier().rank(_NO_WORDS.sub(" ", record["text"])))
        best = max(self._candidates, key=scores.__getitem__)
        return best in self._codes and (not seems_english or scores[best] - scores["en"] > LEAD_OVER_ENGLISH)


@cache
def _identifier() -> Any:
    """It takes most of a second to load, and English has no need of it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
