"""What word vectors know of a word, in a few small numbers."""

from collections.abc import Mapping
from typing import NamedTuple

import marisa_trie
import numpy as np

from spacy_geosocial import packed

FORMAT = ("table of word classes", 1)
BUNDLED_CLASSES = packed.BUNDLED / "english.classes"


class WordClass(NamedTuple):
    fine: int  # its cluster among words of like meaning
    middle: int
    coarse: int
    capitals: int  # 0 for a word that is mostly written in lower case, up to 4 for one that seldom is
    placeness: int  # 0 to 7: how much it is used like the name of a place


def pack_word_classes(classes: Mapping[str, WordClass]) -> bytes:
    keys = marisa_trie.Trie(classes)
    table = np.array([classes[keys.restore_key(number)] for number in range(len(keys))], np.uint16)
    columns = {
        name: column.astype(np.min_scalar_type(column.max()))
        for name, column in zip(WordClass._fields, table.T, strict=True)
    }
    return packed.pack(*FORMAT, {}, {"keys": keys, **columns})


class WordClasses:
    def __init__(self, file: packed.Packed) -> None:
        self.file = file
        self._keys = file.trie("keys")
        self._columns = [file.column(name) for name in WordClass._fields]

    def get(self, key: str) -> WordClass | None:
        number = self._keys.get(key)
        return None if number is None else WordClass._make([column[number] for column in self._columns])
