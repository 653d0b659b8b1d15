"""A post's words, less what a repost or a sharing button adds."""

import html
import re

from spacy_geosocial.memo import Memo
from spacy_geosocial.situation.cues import TURNING, is_number
from spacy_geosocial.text.cleaning import tag_words

SHORTEST_CUT = 125  # characters: a shorter post that ends in dots was not cut by a limit

Wording = tuple[str, ...]

_NOT_WORDING = re.compile(r"(?<!\w)(?:https?:\S*|www\.\S+|(?:(?:rt|mt|via|cc)[ :.]{0,3})?[@＠]\w+)")
_WORD = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?:'t)?|[?]")
_TAG = re.compile(r"(?<!&)[#＃]\w+")
_TAIL_STARTS = ("#", "＃", "http", "@")
_split = Memo[str, str](lambda tag: f" {' '.join(tag_words(tag))} ", 50_000)
_tells = Memo[str, bool](lambda tag: any(word in TURNING or is_number(word) for word in plain_words(_split[tag])))


def plain_words(text: str) -> list[str]:
    return _WORD.findall(_NOT_WORDING.sub(" ", html.unescape(text).lower().replace("’", "'")))


def wording_of(text: str, place_starts: list[int]) -> Wording:
    """In lower case, with hashtags split. It lacks a word that is cut off, and trailing tags that tell nothing."""
    text = text.rstrip()
    if len(text) > SHORTEST_CUT and text.endswith(("…", " ...")):
        text = text.removesuffix(" ...").rpartition(" ")[0]
    if "#" in text or "＃" in text:
        tail = _tail_start(text)

        def spelt_out(tag: re.Match[str]) -> str:
            start, end = tag.span()
            is_kept = start < tail or _tells[tag[0]] or any(start <= place < end for place in place_starts)
            return _split[tag[0]] if is_kept else " "

        text = _TAG.sub(spelt_out, text)
    return tuple(plain_words(text))


def _tail_start(text: str) -> int:
    """Where the tags, links and handles at the end begin. A post of nothing else has no tail."""
    chunks = text.split(" ")
    count = next((n for n, chunk in enumerate(reversed(chunks)) if chunk and not chunk.startswith(_TAIL_STARTS)), 0)
    return len(" ".join(chunks[: len(chunks) - count]))
