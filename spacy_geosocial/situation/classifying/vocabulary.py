"""The words that the classifier reads in a post, and their vectors."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain

import marisa_trie
import numpy as np

from spacy_geosocial.memo import Memo

GAP, UNKNOWN, FIRST_WORD = 0, 1, 2  # rows of the vectors
_NOT_WORDING = re.compile(r"[@＠]\w|(?i:https?:|www\.|(?:rt|htt|https?)$)|[\w.\-]{1,200}\.[a-z]{2,6}/\w")
_WORD = re.compile(
    r"n't|'(?:s|m|d|re|ve|ll)\b|[^\W\d_]+|\d+(?:\.\d+)?|[:;]-?[()]|<3|[?!$%&\u2600-\u27bf\U0001f300-\U0001faff]"
)
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_STRETCH = re.compile(r"(.)\1{2,}")
_ACCENT = re.compile("[\u0300-\u036f]")


def words_in(token: str) -> list[str]:
    """Links, handles, "RT" and most punctuation say nothing of the class, so a repost reads as its original."""
    if _NOT_WORDING.match(token):
        return []
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", html.unescape(token))).replace("’", "'").replace(",", "")
    # Other tokenizers leave a hashtag whole.
    return list(map(_form, _WORD.findall(_CAMEL_JOINT.sub(" ", plain).lower())))


def _form(word: str) -> str:
    """Of a number only the size counts, and "heeelp" is "help"."""
    if word[0].isdigit():
        return "5.5" if "." in word else "5" * min(len(word), 5)
    return _STRETCH.sub(r"\1", word)


class Vocabulary:
    def __init__(self, keys: marisa_trie.Trie, vectors: np.ndarray) -> None:
        self.keys = keys
        self.vectors = vectors
        self._rows = Memo(self._look_up)

    def _look_up(self, token: str) -> list[int]:
        return [self.keys.get(word, UNKNOWN - FIRST_WORD) + FIRST_WORD for word in words_in(token)]

    @classmethod
    def of(cls, vectors: Mapping[str, np.ndarray], unknown: np.ndarray) -> Vocabulary:
        keys = marisa_trie.Trie(vectors)
        known = [vectors[keys.restore_key(number)] for number in range(len(keys))]
        return cls(keys, np.array([np.zeros_like(unknown), unknown, *known], np.int8))

    def including(self, words: Iterable[str]) -> Vocabulary:
        """A new word gets a vector like no other: the numbers of the unknown word's, shuffled."""
        chance = np.random.default_rng(0)
        vectors = {word: chance.permutation(self.vectors[UNKNOWN]) for word in sorted(words)}
        vectors |= {word: self.vectors[number + FIRST_WORD] for word, number in self.keys.iteritems()}
        return self.of(vectors, self.vectors[UNKNOWN])

    def encode(self, texts: Iterable[Iterable[str]]) -> np.ndarray:
        """The rows of the texts' words, with a gap before and after each text."""
        rows = [GAP]
        for tokens in texts:
            rows += chain.from_iterable(map(self._rows.__getitem__, tokens))
            rows.append(GAP)
        return _without_runs(np.array(rows, np.int64))


def _without_runs(rows: np.ndarray) -> np.ndarray:
    """A name of three unknown words reads as a name of one."""
    unknown = rows == UNKNOWN
    return rows[np.append(True, ~(unknown[1:] & unknown[:-1]))]
