"""The container of all stored data: named arrays in one memory-mapped file. `docs/formats.md` has the layout."""

import json
import mmap
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_file

BUNDLED = Path(__file__).parent / "data"
MAGIC = b"GEOSOCIAL\n"
ALIGNMENT = 8
_REMEDIES = {"region gazetteer": "make one with `geosocial gazetteer build`"}


def pack(kind: str, version: int, meta: Mapping[str, Any], parts: Mapping[str, Any], checked: bool = False) -> bytes:
    """Each part is an array or a trie. A `checked` file is read through on opening, to find any damage."""
    layout, body = {}, bytearray()
    for name, part in parts.items():
        array = part if isinstance(part, np.ndarray) else np.frombuffer(part.tobytes(), np.uint8)
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": len(body)}
        body += array.tobytes()
        body += bytes(-len(body) % ALIGNMENT)
    header = {"kind": kind, "version": version, "meta": meta, "parts": layout, "size": len(body)}
    if checked:
        header["crc32"] = zlib.crc32(body)
    head = MAGIC + json.dumps(header).encode()
    return head + b" " * (-(len(head) + 1) % ALIGNMENT) + b"\n" + body


def save(path: Path, content: bytes) -> None:
    # Writing in place would crash every process that has the old file mapped.
    with whole_file(path) as scratch:
        scratch.write_bytes(content)


def check_version(name: str, stored: int, known: int) -> None:
    if stored > known:
        raise GeosocialError(f"{name} was saved in the newer format {stored}: upgrade spacy_geosocial")


def offsets_of(lengths: Iterable[int]) -> np.ndarray:
    """Where each of some runs starts when they are laid end to end, and where the last one ends."""
    return np.cumsum([0, *lengths]).astype(np.uint32)


class Packed:
    """An open container. Its arrays and tries are views of the file, valid while this object lives."""

    def __init__(self, source: Path | bytes, kind: str, version: int) -> None:
        name = source if isinstance(source, Path) else "the saved data"
        is_bundled = isinstance(source, Path) and source.parent == BUNDLED
        try:
            self.content = _mapped(source) if isinstance(source, Path) else source
            self._start = self.content.find(b"\n", len(MAGIC)) + 1
            if self.content[: len(MAGIC)] != MAGIC:
                raise ValueError("not a file of spacy_geosocial")
            header = json.loads(self.content[len(MAGIC) : self._start])
            if header["kind"] != kind:
                raise ValueError(f"it holds a {header['kind']}")
            if header["version"] <= version and len(self.content) != self._start + header["size"]:
                raise ValueError("it is cut short")
            self.checksum = header.get("crc32") if header["version"] <= version else None
            if self.checksum is not None and self.checksum != zlib.crc32(memoryview(self.content)[self._start :]):
                raise ValueError("it is damaged")
        except (OSError, ValueError, KeyError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            own_remedy = "check the path" if isinstance(error, OSError) else _REMEDIES.get(kind, "build it again")
            remedy = "reinstall spacy_geosocial" if is_bundled else own_remedy
            raise GeosocialError(f"cannot open {name} as a {kind} ({cause}): {remedy}") from error
        if header["version"] > version:
            raise GeosocialError(f"{name} is a {kind} of the newer format {header['version']}: upgrade spacy_geosocial")
        self.meta: dict[str, Any] = header["meta"]
        self._parts = header["parts"]

    def array(self, name: str) -> np.ndarray:
        part = self._parts[name]
        return np.ndarray(part["shape"], part["dtype"], self.content, self._start + part["offset"])

    def column(self, name: str) -> Any:
        """A one-dimensional array as a memoryview, which gives Python numbers without making a NumPy scalar of each."""
        return self.array(name).data

    def trie(self, name: str) -> marisa_trie.Trie:
        return marisa_trie.Trie().map(self.array(name).data)


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
