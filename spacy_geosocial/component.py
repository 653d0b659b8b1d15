"""What the components with trained weights have in common: batches, saving and loading."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial import packed

# Counted in tokens too, so that a batch of long articles stays small in memory.
TOKENS_AT_ONCE = 8000


class TrainedComponent(ABC):
    """A subclass keeps its open files in cached properties, which a pickle leaves out."""

    name: str

    @abstractmethod
    def annotate(self, docs: list[Doc]) -> list[Doc]: ...

    @abstractmethod
    def formats(self) -> dict[str, tuple[str, int]]:
        """The name of each file that is saved, with its kind and version."""

    @abstractmethod
    def files(self) -> dict[str, bytes]: ...

    @abstractmethod
    def use(self, files: dict[str, bytes]) -> Self: ...

    def is_frozen(self, nlp: Language | None) -> bool:
        """`spacy train` does not initialise a frozen component, but `spacy debug data` does."""
        return nlp is not None and self.name in nlp.config["training"].get("frozen_components", ())

    def __call__(self, doc: Doc) -> Doc:
        return self.annotate([doc])[0]

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        batch, tokens = [], 0
        for doc in docs:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= TOKENS_AT_ONCE:
                yield from self.annotate(batch)
                batch, tokens = [], 0
        if batch:
            yield from self.annotate(batch)

    def __getstate__(self) -> dict[str, Any]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}

    def to_bytes(self, **_: Any) -> bytes:
        return srsly.msgpack_dumps(self.files())

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        return self.use(srsly.msgpack_loads(data))

    def to_disk(self, path: Path | str, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            packed.save(Path(path, name), content)

    def from_disk(self, path: Path | str, **_: Any) -> Self:
        # Held in memory, so that the folder may go. Opening by path lets an error name the file.
        return self.use(
            {name: bytes(packed.Packed(Path(path, name), *kind).content) for name, kind in self.formats().items()}
        )
