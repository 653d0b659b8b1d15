import unicodedata
from functools import cache

import regex

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.patterns import address_pattern, without_addresses
from spacy_geosocial.text.segmenter import Segmenter

# Scripts that put no space between words have no edge to look for.
_LETTER = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_IS_LETTER = regex.compile(_LETTER, regex.V1).match
_TAG = regex.compile(r"[#＃](\w{2,100})")
_ODD_LATIN = regex.compile(r"[\p{Latin}--\p{ASCII}]", regex.V1)  # such as ł, whose stroke is no accent
_ACCENT = regex.compile("[\u0300-\u036f\ufe0f]")


class Keywords:
    """Whole words, phrases and #tags, in any case and with or without accents. A * at the end is any ending."""

    def __init__(self, terms: list[str]) -> None:
        # A bare host such as t.co is a link only with a path.
        addresses = [term for term in terms if address_pattern().search(f"{term.removesuffix('*')}/a")]
        self._addresses = _any_of(addresses)
        self._words = _any_of([term for term in terms if term not in addresses])
        self._reads_tags = not all(term.startswith("#") for term in terms)

    def __call__(self, record: Annotated) -> bool:
        text = record["text"].replace("&amp;", "&")
        if self._addresses and self._addresses.search(_plain(text)):
            return True
        text = without_addresses(text, "|")
        if self._reads_tags:
            # "flood" is a word of #HoustonFlood.
            text = "|".join([text, *(" ".join(_segmenter().split(tag)) for tag in _TAG.findall(text))])
        return bool(self._words and self._words.search(_plain(text)))


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Atlas())


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).replace("’", "'")
        text = _ODD_LATIN.sub(lambda letter: key_of(letter[0]), text)
    return text.casefold()


def _any_of(terms: list[str]) -> regex.Pattern[str] | None:
    return regex.compile("|".join(map(_pattern, terms)), regex.V1) if terms else None


def _pattern(term: str) -> str:
    stem = _plain(term).strip().removesuffix("*").strip()
    is_tag, is_handle = stem.startswith("#"), stem.startswith("@")
    if not stem.lstrip("#") or "*" in stem or (is_tag and " " in stem):
        raise GeosocialError(f"{term!r} is no keyword: give a word, a phrase or one #tag, with any * at its end")
    before = f"(?<!{_LETTER})" if is_handle or _IS_LETTER(stem[0]) else ""
    after = r"(?!\w)" if is_tag or is_handle else f"(?!{_LETTER})" if _IS_LETTER(stem[-1]) else ""
    return before + r"[\s_-]+".join(map(regex.escape, stem.split())) + after * ("*" not in term)
