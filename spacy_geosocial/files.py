"""Output that never replaces an input, and appears whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from spacy_geosocial.errors import GeosocialError


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    if not path.parent.is_dir():
        raise GeosocialError(f"cannot write {path}: the folder {path.parent} does not exist")
    if not path.exists():
        return
    if not path.is_file():
        raise GeosocialError(f"cannot write {path}: it is not a regular file")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise GeosocialError(f"cannot write {path}: it is the input")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block succeeds."""
    check_output(path)
    target = path.resolve()
    scratch = target.with_name(f".{uuid4().hex}.part")
    try:
        # A file that its owner made private stays so when it is written again.
        scratch.touch(mode=target.stat().st_mode if target.exists() else 0o666)
    except OSError as error:
        raise GeosocialError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def whole_text_file(path: Path) -> Iterator[TextIO]:
    # Half a surrogate pair in a user's JSON cannot be encoded; its backslash form is the JSON that it came as.
    with (
        whole_file(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file
