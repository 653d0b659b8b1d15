"""The files that a run leaves, and telling an earlier output that only repeats other inputs."""

import json
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from hashlib import blake2s
from pathlib import Path

RECORD = ".run.json"
REJECTS = ".rejects.jsonl"


def marks_of(inputs: Iterable[Path], folder: Path) -> list[str]:
    """The ways from an output's folder, which outlast moving both together. Hashed, since a record is passed on."""
    ways = (os.path.relpath(path, folder) if path.drive == folder.drive else path for path in map(Path.resolve, inputs))
    return [blake2s(os.fsencode(way), digest_size=8).hexdigest() for way in ways]


def repeats(found: Iterable[Path], files: Collection[Path]) -> set[Path]:
    """Those `found` that were made from others of the `files` alone, and so have no post of their own."""
    outputs = {path: sources for path in found if (sources := _sources(path))}
    marks = cache(lambda folder: dict(zip(marks_of(files, folder), files, strict=True)))
    inputs = {
        output: {marks(output.resolve().parent).get(source) for source in sources}
        for output, sources in outputs.items()
    }
    # An output may be made from another, or two from each other, so each must lead back to files that are read.
    covered = set(files) - {output for output, sources in inputs.items() if None not in sources}
    repeated: set[Path] = set()
    while more := {output for output, sources in inputs.items() if sources <= covered} - repeated:
        repeated |= more
        covered |= more
    return repeated


def _sources(output: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(json.loads(Path(f"{output}{RECORD}").read_bytes())["made_from"])
    return set()
