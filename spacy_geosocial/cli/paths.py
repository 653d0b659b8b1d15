"""Keeping what a command writes apart from what it reads."""

import hashlib
import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import InputFile, input_files
from spacy_geosocial.posts.earlier import RECORD, REJECTS

# The output is the same whatever these are.
_NO_BEARING = ("workers", "scheduler", "quiet", "rejects", "output")
_REJECT_START = b'{"file":'


def input_names(args: Namespace) -> list[str]:
    """Less their folders: a report is passed on, and a path tells of its maker."""
    return [Path(os.path.abspath(path)).name for path in args.inputs]  # noqa: PTH100


def files_to_read(args: Namespace) -> list[InputFile]:
    """What an earlier run of this command wrote into an input folder is not among them."""
    written, rejects = _written_file(args.output), rejects_path(args)
    notes = {record_path(args).resolve(), rejects and rejects.resolve()}
    kept = []
    for file in input_files(args.inputs):
        if written and file.is_regular and os.path.samestat(file.path.stat(), written):
            if not (file.found and (file.left_out or not written.st_size)):
                raise GeosocialError(f"cannot write {args.output or file.path}: it is the input")
        elif not (file.found and file.path.resolve() in notes):
            kept.append(file)
    if not kept:
        raise GeosocialError(f"{args.inputs[0]}: it holds no posts")
    return kept


def _written_file(output: Path | None) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return output.stat() if output else os.fstat(sys.stdout.fileno())
    return None


def record_path(args: Namespace) -> Path:
    return Path(f"{args.output}{RECORD}")


def rejects_path(args: Namespace) -> Path | None:
    return args.rejects or (args.output and Path(f"{args.output}{REJECTS}"))


def check_rejects(args: Namespace) -> None:
    """A run with no bad record removes that file, so it must be no other."""
    if args.rejects and args.output and args.rejects.resolve() == args.output.resolve():
        raise GeosocialError("--rejects and --output are the same file")
    if args.rejects and args.rejects.exists():
        with args.rejects.open("rb") as file:
            if file.read(len(_REJECT_START)) not in (b"", _REJECT_START):
                raise GeosocialError(f"cannot write {args.rejects}: it holds something other than rejects")


def other_inputs(args: Namespace) -> list[Path]:
    """The files that flags name."""
    given = [value for name, value in vars(args).items() if name not in ("output", "rejects")]
    return [*(value for value in given if isinstance(value, Path)), *args.gazetteer]


def fingerprint(args: Namespace, files: list[Path]) -> str:
    """It changes with any setting, and with any file that is read, unless that is one which is followed."""
    settings = {name: value for name, value in vars(args).items() if name not in _NO_BEARING}
    model = sorted(Path(args.model).rglob("*")) if args.model and Path(args.model).is_dir() else []
    fixed = [*other_inputs(args), *model, *([] if args.follow else files)]
    states = [(path.resolve(), (stat := path.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path in fixed]
    settings["inputs"] = [path.resolve() for path in args.inputs]
    return hashlib.sha256(json.dumps([__version__, settings, states], default=str, sort_keys=True).encode()).hexdigest()
