"""The `geosocial` command."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError

FORMATS = ("jsonl", "csv", "geojson")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("geosocial", description="Find the places in a file of posts, offline.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add_command(name: str, summary: str, output: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        command.add_argument("input", type=Path, help="a CSV or JSONL file of posts")
        command.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=output)
        command.add_argument("--model", default="fast", help="a saved or installed spaCy pipeline (default: ours)")
        command.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
        reading = command.add_argument_group("reading", "Each is found in the file unless you give it.")
        for role in ("text", "id", "time"):
            reading.add_argument(
                f"--{role}-column", metavar="NAME", help=f"the column or dotted JSON field of the {role}"
            )
        reading.add_argument("--date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
        reading.add_argument("--encoding", metavar="NAME", help="for a file that is not Unicode, such as cp1252")
        return command

    annotate = add_command("annotate", "write each post with its places", "a .jsonl, .csv or .geojson file")
    annotate.add_argument("--format", choices=FORMATS, help="default: by the output's name")
    report = add_command("report", "draw the posts on a map, in one offline page", "an .html file")
    report.add_argument("--title", help="default: the input's name")
    report.add_argument("--contacts", action="store_true", help="leave phone numbers, e-mail addresses and handles in")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(arguments)
    # As an exception, a request to stop removes the unfinished output on its way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Imported late, so that --help does not wait for spaCy.
        from spacy_geosocial.cli import commands

        getattr(commands, args.command)(args)
    except (GeosocialError, OSError) as error:
        print("geosocial: error:", " ".join(str(error).split()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("geosocial: stopped; nothing was written", file=sys.stderr)
        return 130
    return 0
