"""The files that the user's paths and folders stand for."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.earlier import RECORD, REJECTS, repeats

STANDARD_INPUT = Path("-")
COMPRESSED = re.compile(r"\.(?:gz|bz2|xz|zstd?)$", re.IGNORECASE)
_PACKED = re.compile(rf"(?:\.tar)?{COMPRESSED.pattern}|\.(?:zip|tar|tgz)$", re.IGNORECASE)
_DATA = re.compile(r"\.(?:csv|tsv|(?:nd|geo)?jsonl?|js|xls[xmb]?|ods|parquet|spacy|zip|tar|tgz|gz|bz2|xz|zstd?)$", re.I)
_NO_DATA = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|ico|heic|bmp|tiff?|mp[34]|m4[av]|mov|webm|ogg|opus|wav|tgs|vcf|pdf|docx?|pptx?|md|rst|"
    r"html?|css|woff2?|ttf|eot|py|r|ipynb|sh|log|toml|ya?ml|gaz|bak|orig|crdownload)$|~$|"
    r"(?:^|/)(?:readme|licen[cs]e|changelog)(?:\.\w+)?$",
    re.IGNORECASE,
)
_FIRST_PART = re.compile(r"(tweets?)\.js")


@dataclass(frozen=True)
class InputFile:
    """A file as one of the inputs. A list of these reads as the paths that it came from do."""

    path: Path
    found: bool = False  # in a folder, and not named by the user
    alone: bool = True  # if it holds no posts, that is an error
    namesakes: int = 0  # earlier files of its name, which keeps the ids that are made up apart
    left_out: str | None = None  # why, where its name tells

    @property
    def is_regular(self) -> bool:
        return self.path != STANDARD_INPUT and self.path.is_file()

    def __fspath__(self) -> str:
        return str(self.path)


def input_files(inputs: Any) -> list[InputFile]:
    """The files of a path, a folder or a list of them, in the order that they are read in."""
    given = list(inputs) if isinstance(inputs, list | tuple) else [inputs]
    if not given or not all(isinstance(one, str | os.PathLike) for one in given):
        raise GeosocialError("posts are read from files, folders, a pandas frame or a dataset")
    if all(isinstance(one, InputFile) for one in given):
        return given
    paths = list(map(Path, given))
    # A file that is named twice, or both by itself and with its folder, is read once.
    named = {os.path.realpath(path) for path in paths}
    distinct: dict[str, tuple[Path, bool, str | None]] = {}
    for entry in (entry for path in paths for entry in _entries(path)):
        if (real := os.path.realpath(entry[0])) not in distinct and not (entry[1] and real in named):
            distinct[real] = entry
    entries = list(distinct.values())
    repeated = repeats((path for path, found, _ in entries if found), [path for path, *_ in entries])
    names = Counter[str]()
    files = []
    for path, found, left_out in entries:
        cause = "it is an earlier run's output, and its inputs are read" if path in repeated else left_out
        files.append(InputFile(path, found, len(entries) == 1 and not found, names[label_of(path)], cause))
        names[label_of(path)] += 1
    return files


def label_of(path: Path) -> str:
    """What the ids that are made up for a file's posts depend on, so that they outlast moving or compressing it."""
    return COMPRESSED.sub("", path.name).casefold()


def _entries(path: Path) -> list[tuple[Path, bool, str | None]]:
    if path != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110  (it takes a name that is too long)
        raise GeosocialError(f"{path}: no such file or directory")
    if path == STANDARD_INPUT or not path.is_dir():
        stem = _FIRST_PART.fullmatch(path.name)
        parts = in_order(map(str, path.parent.glob(f"{stem[1]}-part*.js"))) if stem else []
        return [(file, False, None) for file in (path, *map(Path, parts))]
    if not (names := in_order(_walk(path))):
        raise GeosocialError(f"{path}: the folder is empty")
    causes = {name: why_left_out(PurePath(name).name) for name in names}
    for name in names:
        if (unpacked := _PACKED.sub("", name)) != name and _holds_data(Path(unpacked)):
            causes[name] = causes[name] or "it lies unpacked beside it: name it if the two differ"
    return [(Path(name), True, cause or _why_unreadable(name)) for name, cause in causes.items()]


def _holds_data(path: Path) -> bool:
    return any(map(_DATA.search, _walk(path))) if path.is_dir() else path.is_file()


def _walk(folder: Path) -> Iterator[str]:
    try:
        entries = [entry for entry in folder.iterdir() if not is_hidden(entry.name)]
    except OSError as error:
        raise GeosocialError(f"{folder}: {str(error.strerror).lower()}") from error
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry)
        else:
            yield str(entry)


def _why_unreadable(name: str) -> str | None:
    return None if Path(name).is_file() else "it is a link to a folder, or is no regular file: name it to have it read"


def in_order(names: Iterable[str]) -> list[str]:
    """With "part2" before "part10", and "tweets.js" before "tweets-part1.js"."""

    def key(name: str) -> tuple[str, str]:
        padded = re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name)
        return padded.replace("\\", "\0").replace("/", "\0").replace(".", "\1"), name

    return sorted(names, key=key)


def is_hidden(name: str) -> bool:
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name == "__MACOSX"


def why_left_out(name: str) -> str | None:
    if name.endswith((RECORD, REJECTS)):
        return "it is the record or the rejects of an earlier run"
    return "its name is not that of a file of posts" if _NO_DATA.search(name) else None
