"""The flags of every command that reads posts."""

from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.filters import add_filter_flags
from spacy_geosocial.cli.flags.reading import add_reading_flags


def add_post_flags(command: ArgumentParser, output: str, required: bool = True, inputs: str = "+") -> None:
    """Where the output is not `required`, it is None for standard output."""
    command.add_argument(
        "inputs", nargs=inputs, type=Path, metavar="INPUT", help="files, folders, or - for standard input"
    )
    kind = Path if required else _file_or_none
    command.add_argument("-o", "--output", type=kind, required=required, metavar="FILE", help=output)
    command.add_argument("--rejects", type=Path, metavar="FILE", help="for bad records (default: beside the output)")
    command.add_argument("--model", help="fast (the default), accurate, or a spaCy pipeline")
    command.add_argument(
        "--area",
        help="what the posts are about: a name, west,south,east,north, or world (default: learned from them)",
    )
    add_gazetteer(command)
    command.add_argument("--corrections", type=Path, metavar="FILE", help="your corrections of names and classes")
    command.add_argument("--workers", type=int, default=1, metavar="N", help="the number of processes (default: 1)")
    command.add_argument("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://HOST:8786")
    command.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    command.set_defaults(follow=False)
    add_reading_flags(command)
    add_filter_flags(command)


def _file_or_none(text: str) -> Path | None:
    return None if text in ("-", "/dev/stdout") else Path(text)


def add_gazetteer(command: ArgumentParser) -> None:
    summary = "a region's gazetteer to lay over the world's; it may be repeated"
    command.add_argument("--gazetteer", type=Path, action="append", default=[], metavar="FILE", help=summary)
