"""The `geosocial` command."""

import io
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from spacy_geosocial.cli.flags import build_parser
from spacy_geosocial.errors import GeosocialError

_MODULES = {"build": "regions", "search": "regions", "embed": "vectors", "nearest": "vectors"}


def _with_boxes_joined(arguments: Sequence[str]) -> list[str]:
    """argparse would take the box in `--area -96,29,-94,31` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in ("--area", "--box", "--near", "--point") and re.match(r"-[\d.]", argument):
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
    try:
        # Imported late, so that --help does not wait for spaCy.
        name = getattr(args, "action", args.command)
        getattr(import_module(f"spacy_geosocial.cli.{_MODULES.get(name, name)}"), name)(args)
    except (GeosocialError, OSError) as error:
        print("geosocial: error:", " ".join(str(error).split()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("geosocial: stopped; nothing was written", file=sys.stderr)
        return 130
    return 0
