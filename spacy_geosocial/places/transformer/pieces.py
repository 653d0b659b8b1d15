"""What a transformer reads. Stored weights depend on it: a change needs a new version of the transformer format."""

import html
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from spacy_geosocial.crf.features import code
from spacy_geosocial.gazetteer.matcher import is_address
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.features import FIELDS

HINT_BITS = 11
MOST_PIECES_A_WORD = 8
# Attention costs the square of the length, so a long text is read in parts, each with some of its neighbours.
CORE_PIECES = 80
MARGIN_PIECES = 16
_FACTORS = np.array([code(field) | 1 for field in FIELDS], np.uint64)


class HintedPost(NamedTuple):
    words: list[str]
    codes: np.ndarray  # a row for each word: its case, its gazetteer matches and the CRF's other fields


class Window(NamedTuple):
    ids: np.ndarray
    hints: np.ndarray  # for each piece, rows of a table that are added to its embedding
    firsts: np.ndarray  # the first piece of each word that this window labels


class PieceCutter:
    """Cuts each word by itself, so that it is done once a word type, and a hashtag's words stay apart."""

    def __init__(self, tokenizer_json: str) -> None:
        from tokenizers import Tokenizer

        self.tokenizer_json = tokenizer_json
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a post is text
        framed = self._tokenizer.encode("a")
        mask = framed.special_tokens_mask
        self._opening, self._closing = framed.ids[: mask.index(0)], framed.ids[len(mask) - mask[::-1].index(0) :]
        self._pieces = Memo(self._cut)

    def windows(self, post: HintedPost) -> Iterator[Window]:
        pieces = list(map(self._pieces.__getitem__, post.words))
        edges = [0, *accumulate(map(len, pieces))]
        hints = ((post.codes * _FACTORS) >> np.uint64(64 - HINT_BITS)).astype(np.int64)
        start = 0
        while start < len(pieces):
            end = bisect_right(edges, edges[start] + CORE_PIECES) - 1
            last = bisect_right(edges, edges[end] + MARGIN_PIECES) - 1
            end = last if last == len(pieces) else end
            first = bisect_left(edges, edges[start] - MARGIN_PIECES)
            yield self._window(pieces[first:last], hints[first:last], np.array(edges[start:end]) - edges[first])
            start = end

    def _window(self, pieces: Sequence[tuple[int, ...]], hints: np.ndarray, firsts: np.ndarray) -> Window:
        ids = np.array([*self._opening, *chain.from_iterable(pieces), *self._closing], np.int64)
        rows = np.zeros((len(ids), len(FIELDS)), np.int64)
        rows[len(self._opening) : len(ids) - len(self._closing)] = hints.repeat(list(map(len, pieces)), axis=0)
        return Window(ids, rows, firsts + len(self._opening))

    def _cut(self, word: str) -> tuple[int, ...]:
        # Links and handles would be a third of all pieces, and they name no place.
        text = ("@" if "@" in word else "http") if is_address(word) else html.unescape(word[:100])
        ids = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids if not text.isspace() else []
        return tuple(ids[:MOST_PIECES_A_WORD] or self._tokenizer.encode(" |", add_special_tokens=False).ids)
