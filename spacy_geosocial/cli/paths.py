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

# The output is the same whatever these are.
_NO_BEARING = ("workers", "scheduler", "quiet", "rejects", "output")


def input_names(args: Namespace) -> list[str]:
    """Less their folders: a report is passed on, and a path tells of its maker."""
    return [Path(os.path.abspath(path)).name for path in args.inputs]  # noqa: PTH100


def files_to_read(args: Namespace) -> list[InputFile]:
    """An earlier output of this command that lies in an input folder is not among them."""
    files = input_files(args.inputs)
    named = {path.resolve() for path in args.inputs}
    written = _written_file(args.output)
    kept = []
    for file in files:
        if written and file.path.is_file() and os.path.samestat(file.path.stat(), written):
            is_ours = not written.st_size or (args.output and _was_made_from(args.output, input_names(args)))
            if file.path.resolve() in named or not is_ours:
                raise GeosocialError(f"cannot write {args.output or file.path}: it is the input")
        elif not (args.rejects and file.path.resolve() == args.rejects.resolve() and holds_rejects(file.path)):
            kept.append(file)
    if not kept:
        raise GeosocialError(f"{args.inputs[0]}: it holds no posts")
    return kept


def _written_file(output: Path | None) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return output.stat() if output else os.fstat(sys.stdout.fileno())
    return None


def _was_made_from(output: Path, inputs: list[str]) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(Path(f"{output}.run.json").read_bytes())["settings"]["input"] == ", ".join(inputs)
    return False


def holds_rejects(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(9) in (b"", b'{"file": ')


def other_inputs(args: Namespace) -> list[Path]:
    """The files that flags name."""
    given = [value for name, value in vars(args).items() if name not in ("output", "rejects")]
    return [*(value for value in given if isinstance(value, Path)), *args.gazetteer]


def fingerprint(args: Namespace, files: list[InputFile]) -> str:
    """It changes with any setting, and with any file that is read, unless that is one which is followed."""
    settings = {name: value for name, value in vars(args).items() if name not in _NO_BEARING}
    model = sorted(Path(args.model).rglob("*")) if args.model and Path(args.model).is_dir() else []
    fixed = [*other_inputs(args), *model, *(file.path for file in files if not args.follow)]
    states = [(path.resolve(), (stat := path.stat()).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path in fixed]
    settings["inputs"] = [path.resolve() for path in args.inputs]
    return hashlib.sha256(json.dumps([__version__, settings, states], default=str, sort_keys=True).encode()).hexdigest()
