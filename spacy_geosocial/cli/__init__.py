"""The `geosocial` command."""

import argparse
import re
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
        command.add_argument("--model", default="fast", help="fast (the default), accurate, or a spaCy pipeline")
        command.add_argument(
            "--area",
            help="what the posts are about: a name, west,south,east,north, or world (default: learned from them)",
        )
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

    summary = "work with the gazetteer"
    actions = commands.add_parser("gazetteer", help=summary).add_subparsers(
        dest="action", required=True, metavar="ACTION"
    )
    embed = actions.add_parser("embed", help="make a vector for each town, like those of the towns near it")
    embed.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the file of vectors")
    embed.add_argument("--word2vec", type=Path, metavar="FILE", help="write them in word2vec's text format too")
    embed.add_argument("--area", help="only the towns in this place, or in west,south,east,north")
    embed.add_argument("--min-population", type=int, default=0, metavar="N", help="only the towns as large as this")
    embed.add_argument("--seed", type=int, default=0, metavar="N")
    nearest = actions.add_parser("nearest", help="list the towns whose vectors are most like a town's")
    nearest.add_argument("vectors", type=Path, help="a file that embed wrote")
    nearest.add_argument("place", help='a name such as "Paris, Texas", or an id')
    nearest.add_argument("-n", "--count", type=int, default=10, metavar="N")
    return parser


def _with_boxes_joined(arguments: Sequence[str]) -> list[str]:
    """argparse would take the box in `--area -96,29,-94,31` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined[-1:] == ["--area"] and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def main(arguments: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(_with_boxes_joined(sys.argv[1:] if arguments is None else arguments))
    # As an exception, a request to stop removes the unfinished output on its way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Imported late, so that --help does not wait for spaCy.
        from spacy_geosocial.cli import commands, gazetteer

        (getattr(gazetteer, args.action) if args.command == "gazetteer" else getattr(commands, args.command))(args)
    except (GeosocialError, OSError) as error:
        print("geosocial: error:", " ".join(str(error).split()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("geosocial: stopped; nothing was written", file=sys.stderr)
        return 130
    return 0
