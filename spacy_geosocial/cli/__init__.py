"""The `geosocial` command."""

import argparse
import io
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError

FORMATS = ("jsonl", "csv", "geojson")
SERVICES = ("overpass", "photon", "dbpedia")
_MODULES = {"build": "regions", "search": "regions", "embed": "vectors", "nearest": "vectors"}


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
        _add_gazetteer(command)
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

    _add_actions(commands.add_parser("gazetteer", help="build and search gazetteers"))
    return parser


def _add_gazetteer(command: argparse.ArgumentParser) -> None:
    summary = "a region's gazetteer to lay over the world's; it may be repeated"
    command.add_argument("--gazetteer", type=Path, action="append", default=[], metavar="FILE", help=summary)


def _add_actions(gazetteer: argparse.ArgumentParser) -> None:
    actions = gazetteer.add_subparsers(dest="action", required=True, metavar="ACTION")
    build = actions.add_parser("build", help="compile a region's gazetteer, down to the street")
    build.add_argument("sources", type=Path, nargs="*", metavar="FILE", help="OpenStreetMap, GeoNames, CSV or GeoJSON")
    build.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .gaz file")
    build.add_argument("--box", metavar="W,S,E,N", help="only what lies in this box, in degrees")
    build.add_argument("--encoding", metavar="NAME", help="for a CSV file that is not Unicode, such as cp1252")
    build.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    online = build.add_argument_group("fetching", "Nothing is fetched unless you give --country or --service.")
    online.add_argument("--country", action="append", default=[], help="download its GeoNames dump; it may be repeated")
    online.add_argument("--service", type=str.lower, choices=SERVICES, help="ask it for what lies in the --box")
    online.add_argument("--url", help="another server of that service, or another folder of dumps")
    online.add_argument("--cache", type=Path, metavar="FOLDER", help="for the replies (default: your cache folder)")
    search = actions.add_parser("search", help="list the places of a name, in a box or near a point")
    search.add_argument("words", nargs="*", metavar="NAME", help="a name, and any .gaz files to look in")
    _add_gazetteer(search)
    search.add_argument("--box", metavar="W,S,E,N", help="in degrees")
    search.add_argument("--near", "--point", metavar="LAT,LON", help="the nearest come first")
    search.add_argument("--km", type=float, default=1.0, help="how near (default: 1)")
    search.add_argument("--kind", type=str.lower, help="such as street, poi or city")
    search.add_argument("-n", "--count", type=int, default=50, metavar="N", help="default: 50")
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
        getattr(import_module(f"spacy_geosocial.cli.{_MODULES.get(name, 'commands')}"), name)(args)
    except (GeosocialError, OSError) as error:
        print("geosocial: error:", " ".join(str(error).split()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("geosocial: stopped; nothing was written", file=sys.stderr)
        return 130
    return 0
