from bisect import bisect_left
from collections.abc import Sequence

from spacy.attrs import ORTH
from spacy.tokens import Doc


def words_of(doc: Doc) -> list[str]:
    """The same as `[token.text for token in doc]`, without making a `Token` of each."""
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))


class Words:
    """A doc's tokens less its doubled and no-break spaces, which must not part "New York". Line breaks stay."""

    __slots__ = ("_tokens", "texts")

    def __init__(self, doc: Doc) -> None:
        self.texts = texts = words_of(doc)
        self._tokens: Sequence[int] = range(len(texts))
        if any(map(str.isspace, texts)):
            self._tokens = [index for index, text in enumerate(texts) if "\n" in text or not text.isspace()]
            self.texts = [texts[index] for index in self._tokens]

    def in_doc(self, start: int, end: int) -> tuple[int, int]:
        return self._tokens[start], self._tokens[end - 1] + 1

    def from_doc(self, start: int, end: int) -> tuple[int, int]:
        return bisect_left(self._tokens, start), bisect_left(self._tokens, end)
