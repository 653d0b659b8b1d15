import re
from functools import cache
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.language import is_english

_NO_WORDS = re.compile(r"https?://\S+|[@#]\w+|^RT\b")
_UNKNOWN = (None, "und", "zxx")


class Languages:
    """By the language that the export gives, and where it gives none by a guess from the words."""

    def __init__(self, codes: list[str]) -> None:
        self._codes = frozenset(re.split("[-_]", code.strip().lower())[0] for code in codes)
        for code in self._codes - {"en"}:
            if code not in _identifier().labels:
                known = ", ".join(sorted(_identifier().labels))
                raise GeosocialError(f"{code!r} is no language code; the codes are {known}")

    def __call__(self, record: Annotated) -> bool:
        if record.get("language") not in _UNKNOWN:
            return record["language"] in self._codes
        if is_english(record["text"]):
            return "en" in self._codes
        if self._codes == {"en"}:
            return False
        ranking = _identifier().rank(_NO_WORDS.sub(" ", record["text"]))
        return next(code for code, _ in ranking if code != "en") in self._codes


@cache
def _identifier() -> Any:
    """It takes most of a second to load, and English has no need of it."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
