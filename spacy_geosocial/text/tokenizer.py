"""A tokenizer for posts."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.patterns import token_pattern
from spacy_geosocial.text.segmenter import Segmenter

# As in spaCy, one space after a token belongs to it, and any other white space is a token.
_CHUNK = re.compile(r"(\S+|\s+)( ?)")
_PLAIN_LINK = re.compile(r"https?://[\w./]+\w", re.ASCII)


class PostTokenizer:
    """Keeps links, handles, emoji, emoticons and numbers whole, and makes tokens of a hashtag's words."""

    def __init__(self, vocab: Vocab, atlas: Atlas) -> None:
        self.vocab = vocab
        self.atlas = atlas

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        split = self.atlas.derived(_chunk_splitter)
        try:
            for chunk, space in _CHUNK.findall(text):
                if chunk.isalpha():
                    words.append(chunk)
                else:
                    pieces = split[chunk]
                    words += pieces
                    spaces += [False] * (len(pieces) - 1)
                spaces.append(space == " ")
            return Doc(self.vocab, words=words, spaces=spaces)
        except UnicodeEncodeError as error:
            raise GeosocialError("the text holds half of a surrogate pair, which spaCy cannot store") from error

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    # It has no state of its own, but spaCy saves and loads every tokenizer.

    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> PostTokenizer:
        return self

    def to_disk(self, path: Path | str, **_: Any) -> None:
        return None

    def from_disk(self, path: Path | str, **_: Any) -> PostTokenizer:
        return self


def _chunk_splitter(atlas: Atlas) -> Memo[str, tuple[str, ...]]:
    split_hashtag = atlas.derived(Segmenter).split

    def split(chunk: str) -> tuple[str, ...]:
        if chunk.isspace() or _PLAIN_LINK.fullmatch(chunk):
            return (chunk,)
        pieces: list[str] = []
        for match in token_pattern().finditer(chunk):
            piece = match[0]
            pieces += (piece[0], *split_hashtag(piece[1:])) if match.lastgroup else (piece,)
        return tuple(pieces)

    return Memo(split)


def create_tokenizer(nlp: Language) -> PostTokenizer:
    return PostTokenizer(nlp.vocab, atlas_of(nlp))


@registry.tokenizers("spacy_geosocial.Tokenizer.v1")
def configure_tokenizer() -> Callable[[Language], PostTokenizer]:
    return create_tokenizer
