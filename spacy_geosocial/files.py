"""Output that never replaces an input, and appears whole or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO
from uuid import uuid4

from spacy_geosocial.errors import GeosocialError

LOCK_SECONDS = 2  # for the workers of a killed run to notice
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    if not path.parent.is_dir():
        raise GeosocialError(f"cannot write {path}: the folder {path.parent} does not exist")
    if not path.exists():
        return
    if not path.is_file():
        raise GeosocialError(f"cannot write {path}: it is not a regular file")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise GeosocialError(f"cannot write {path}: it is the input")


def beside(path: Path, ending: str) -> Path:
    """A hidden file that belongs to `path`, on the same disk."""
    target = path.resolve()
    return target.with_name(f".{target.name}.{ending}")


def create_for(path: Path, scratch: Path) -> None:
    """An empty file that can take the place of `path`."""
    try:
        scratch.unlink(missing_ok=True)
        # A file that its owner made private stays so when it is written again.
        scratch.touch(mode=path.stat().st_mode if path.exists() else 0o666)
    except OSError as error:
        raise GeosocialError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def naming_full_disk(path: Path | str) -> Iterator[None]:
    """The system's error does not say which file found no room."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise OSError(f"cannot write {path}: {os.strerror(error.errno)}") from error


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The system lets go of the lock however the process ends."""
    from filelock import FileLock, Timeout

    lock = FileLock(beside(path, "lock"))
    try:
        lock.acquire(LOCK_SECONDS)
    except Timeout as error:
        raise GeosocialError(f"cannot write {path}: another run is writing it") from error
    except OSError as error:
        raise GeosocialError(f"cannot write {path}: {error.strerror}") from error
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


@contextmanager
def whole_file(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block succeeds.

    A `sole_writer` can name that path, so that the next run clears what a killed one left.
    """
    check_output(path)
    target = path.resolve()
    scratch = scratch or target.with_name(f".{uuid4().hex}.part")
    create_for(path, scratch)
    try:
        with naming_full_disk(path):
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def whole_text_file(path: Path, scratch: Path | None = None) -> Iterator[TextIO]:
    # Half a surrogate pair in a user's JSON cannot be encoded; its backslash form is the JSON that it came as.
    with (
        whole_file(path, scratch) as unfinished,
        unfinished.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file


@contextmanager
def whole_folder(
    path: Path,
    inputs: Iterable[Path] = (),
    is_replaceable: Callable[[Path], bool] = lambda _: False,
    replaceable: str = "an empty folder",
) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block succeeds.

    Only an empty folder gives way, or one that `is_replaceable`; `replaceable` describes those.
    """
    target = path.resolve()
    if any(source.resolve().is_relative_to(target) for source in inputs):
        raise GeosocialError(f"cannot write {path}: it is an input, or holds one")
    if not target.parent.is_dir():
        raise GeosocialError(f"cannot write {path}: the folder {path.parent} does not exist")
    if target.exists() and not (target.is_dir() and (not any(target.iterdir()) or is_replaceable(target))):
        raise GeosocialError(f"cannot write {path}: it exists, and is not {replaceable}")
    with TemporaryDirectory(".part", ".", target.parent) as folder, naming_full_disk(path):
        yield Path(folder, "new")
        if target.exists():
            target.rename(Path(folder, "old"))
        Path(folder, "new").rename(target)
