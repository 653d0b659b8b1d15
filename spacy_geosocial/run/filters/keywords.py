import unicodedata
from functools import cache

import regex

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.segmenter import Segmenter

# Scripts that put no space between words have no edge to look for.
_LETTER = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_IS_LETTER = regex.compile(_LETTER, regex.V1).match
_NO_WORDS = regex.compile(r"https?://\S+|(?<!\w)@\w+")
_TAG = regex.compile(r"[#＃](\w{2,100})")
_ACCENT = regex.compile("[\u0300-\u036f\ufe0f]")


class Keywords:
    """Whole words, phrases and #tags, in any case and with or without accents. A * at the end is any ending."""

    def __init__(self, terms: list[str]) -> None:
        self._search = regex.compile("|".join(map(_pattern, terms)), regex.V1).search
        self._reads_tags = not all(term.startswith("#") for term in terms)
        self._reads_all = any(mark in term for term in terms for mark in "@./")

    def __call__(self, record: Annotated) -> bool:
        text = record["text"].replace("&amp;", "&")
        if not self._reads_all:
            text = _NO_WORDS.sub("|", text)
        if self._reads_tags:
            # "flood" is a word of #HoustonFlood.
            text = "|".join([text, *(" ".join(_segmenter().split(tag)) for tag in _TAG.findall(text))])
        return bool(self._search(_plain(text)))


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Atlas())


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).replace("’", "'")
    return text.casefold()


def _pattern(term: str) -> str:
    stem = _plain(term).strip().removesuffix("*").strip()
    is_tag = stem.startswith("#")
    if not stem.lstrip("#") or "*" in stem or (is_tag and " " in stem):
        raise GeosocialError(f"{term!r} is no keyword: give a word, a phrase or one #tag, with any * at its end")
    before = f"(?<!{_LETTER})" if _IS_LETTER(stem[0]) else ""
    after = r"(?!\w)" if is_tag else f"(?!{_LETTER})" if _IS_LETTER(stem[-1]) else ""
    return before + r"[\s_-]+".join(map(regex.escape, stem.split())) + after * ("*" not in term)
