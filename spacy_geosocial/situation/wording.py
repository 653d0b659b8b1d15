"""A post's words, less what a repost or a sharing button adds."""

import html
import re

from spacy_geosocial.memo import Memo
from spacy_geosocial.situation.cues import HAZARDS, LABELS, TURNING, is_number
from spacy_geosocial.text.cleaning import tag_words
from spacy_geosocial.text.lexicon import english

SHORTEST_CUT = 125  # characters: a shorter post that ends in dots was not cut by a limit

Wording = tuple[str, ...]

_NOT_WORDING = re.compile(
    r"(?<!\w)(?:https?:\S*|www\.\S+|(?:rt|mt|via|cc)[ :.]{0,3}[@＠]\w+|[@＠]\w++(?! (?:is|was|has|needs) ))"
)
# A sign belongs to its number, and to a blood group.
_WORD = re.compile(r"(?:(?<!\w)[-−<>])?\d+(?:[.,:]\d+)*+(?!\w)|\b(?:ab|[abo])[+-](?!\w)|\w+(?:'t)?|[?🚫❌⛔✖≠]")
_TAG = re.compile(r"(?<!&)[#＃]\w+")
_TAIL_STARTS = ("#", "＃", "http", "@")
_split = Memo[str, str](lambda tag: f" {' '.join(tag_words(tag))} ", 50_000)


def _is_telling(tag: str) -> bool:
    """A state, a figure, or one plain word, which may be what is needed: "#insulin"."""
    said = plain_words(_split[tag])
    is_plain = len(said) == 1 and english().look_up(said[0])[1] and said[0] not in LABELS and said[0] not in HAZARDS
    return is_plain or any(word in TURNING or is_number(word) for word in said)


_tells = Memo(_is_telling, 50_000)


def plain_words(text: str) -> list[str]:
    return _WORD.findall(_NOT_WORDING.sub(" ", html.unescape(text).lower().replace("’", "'")))


def is_cut(text: str) -> bool:
    return len(text) > SHORTEST_CUT and text.rstrip().endswith(("…", " ..."))


def wording_of(text: str, place_starts: list[int]) -> Wording:
    """In lower case, with hashtags split. It lacks a word that is cut off, and trailing tags that tell nothing."""
    text = text.rstrip()
    if is_cut(text):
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
