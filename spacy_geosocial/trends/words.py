"""A post's words and their stems. A `Doc` for each post would take several times as long as all else in a count."""

import html
import re
import unicodedata
from itertools import chain

import snowballstemmer

from spacy_geosocial.memo import Memo
from spacy_geosocial.text.cleaning import FILLERS, is_link, tag_words
from spacy_geosocial.text.normalizing.usage import plain_word
from spacy_geosocial.text.patterns import token_pattern

BREAK = "."
LONGEST_WORD = 40
_STOP_WORDS = FILLERS | set("rt mt via im ive u ur".split())
_CLIPPED = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}  # before n't
_MARKS = re.compile(r"[.!?…-]+|[,;:()\[\]|–—]")
_SILENT = frozenset("\"'“”‘’«»*_")
# These marks are never in one token with a word, except a stop after an initial or a short form such as "Mrs".
_OPENING, _CLOSING, _LONGEST_SHORT_FORM = "\"'“‘([", '"”)],;:!?.…', 3
_STEMMER = snowballstemmer.stemmer("english")  # it is PyStemmer's, in C


def words_in(text: str) -> list[str]:
    """In lower case, with hashtags split, and without links and handles. A mark that ends a phrase is `BREAK`."""
    return list(chain.from_iterable(map(_words.__getitem__, text.split())))


def stems_in(text: str) -> list[str]:
    """Of the words that say something, with `BREAK` between phrases."""
    return list(chain.from_iterable(map(_stems.__getitem__, text.split())))


def unigrams(text: str) -> set[str]:
    stems = set(chain.from_iterable(map(_stems.__getitem__, text.split())))
    stems.discard(BREAK)
    return stems


def hashtags_in(text: str) -> set[str]:
    chunks = (_composed(chunk) for chunk in text.split() if "#" in chunk or "＃" in chunk)
    return {
        f"#{found[0][1:].lower()}" for chunk in chunks for found in token_pattern().finditer(chunk) if found.lastgroup
    }


def is_telling(word: str) -> bool:
    """Words and emoji are, but not stop words, numbers and signs."""
    is_word = any(map(str.isalpha, word)) or unicodedata.category(word[0]) == "So"
    return is_word and word not in _STOP_WORDS and len(word) <= LONGEST_WORD and word != "\ufffd"


def _composed(chunk: str) -> str:
    """Some systems write é as two characters."""
    return unicodedata.normalize("NFC", chunk)


class _ChunkMemo(Memo[str, tuple[str, ...]]):
    """No two links are alike, so they would only crowd the words out."""

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        return (BREAK,) if chunk.startswith(("http:", "https:")) else super().__missing__(chunk)


def _words_of(chunk: str) -> tuple[str, ...]:
    """Most chunks are one word with marks around it, and need not wait for the pattern of tokens."""
    if (chunk := _composed(chunk)).isalpha():
        return (chunk.lower(),)
    end = len(unclosed := chunk.rstrip(_CLOSING))
    if len(word := unclosed.lstrip(_OPENING)) > _LONGEST_SHORT_FORM and word.isalpha():
        return (*_words[chunk[: end - len(word)]], word.lower(), *_words[chunk[end:]])
    return _by_pattern(chunk)


def _by_pattern(chunk: str) -> tuple[str, ...]:
    words: list[str] = []
    for found in token_pattern().finditer(html.unescape(chunk)):
        word = plain_word(found[0])
        if found.lastgroup:
            words += map(str.lower, tag_words(found[0]))
        elif word == "n't":
            words[-1:] = [*(_CLIPPED.get(last, last) for last in words[-1:]), "not"]
        elif _MARKS.fullmatch(word) and not (word == "-" and 0 < found.start() < len(chunk) - 1):
            words.append(BREAK)
        elif not (word in _SILENT or word == "-" or word.isspace() or is_link(word) or "@" in word or "＠" in word):
            words.append(word)
    return tuple(words)


def _stems_of(chunk: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_telling_stems.__getitem__, _words_of(chunk))))


def stem(word: str) -> str:
    """Half of an emoji, as a cut-off post may end in, cannot be encoded for the stemmer."""
    return _STEMMER.stemWord(word) if word.isprintable() else word


_words, _stems = _ChunkMemo(_words_of), _ChunkMemo(_stems_of)
_telling_stems = Memo[str, str](lambda word: stem(word) if word == BREAK or is_telling(word) else "")
