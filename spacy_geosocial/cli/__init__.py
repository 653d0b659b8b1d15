"""The `geosocial` command."""

import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from spacy_geosocial.cli.flags import build_parser
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.tuning import tune_process

_MODULES = {"build": "regions", "search": "regions", "embed": "vectors", "nearest": "vectors"}
_TAKE_A_MINUS = ("--area", "--box", "--near", "--point", "--in", "--timezone")


def _with_boxes_joined(arguments: Sequence[str]) -> list[str]:
    """argparse would take the box in `--area -96,29,-94,31` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in _TAKE_A_MINUS and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(_with_boxes_joined(sys.argv[1:] if arguments is None else arguments))
    # As an exception, a request to stop removes the unfinished output on its way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be in a script that the terminal lacks
    if hasattr(args, "workers"):
        tune_process()
    try:
        # Imported late, so that --help does not wait for spaCy.
        name = getattr(args, "action", args.command)
        module = f"trends.{name}" if args.command == "trends" else _MODULES.get(name, name)
        getattr(import_module(f"spacy_geosocial.cli.{module}"), name)(args)
    except BrokenPipeError:
        # As after `| head`. Python would complain again as it flushed the stream on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1 if getattr(args, "output", None) else 0
    except (GeosocialError, OSError) as error:
        said = "; ".join([" ".join(str(error).split()), *_notes(error)])
        print("geosocial: error:", said, file=sys.stderr)
        return 1
    except KeyboardInterrupt as stop:
        print("geosocial: stopped;", *(_notes(stop) or ["nothing was written"]), file=sys.stderr)
        return 130
    return 0


def _notes(error: BaseException) -> list[str]:
    """What a command has added about the state that it leaves things in."""
    return getattr(error, "__notes__", [])
