from collections.abc import Iterator
from io import BytesIO

import marisa_trie
import numpy as np


class TextList:
    """Millions of lines of text, in a fifth of the memory that a list of them takes."""

    def __init__(self) -> None:
        self._lines = BytesIO()

    def append(self, *texts: str) -> None:
        self._lines.write(("\n".join(texts) + "\n").encode())

    def __iter__(self) -> Iterator[str]:
        self._lines.seek(0)
        while block := self._lines.read(1 << 20) + self._lines.readline():
            yield from block.decode().split("\n")[:-1]

    def numbered(self) -> tuple[marisa_trie.Trie, np.ndarray]:
        """A trie of the texts, and each one's number in it. The list is then spent."""
        trie = marisa_trie.Trie(self)
        numbers = np.fromiter(map(trie.__getitem__, self), np.uint32)
        self._lines.close()
        return trie, numbers
