"""The flags of every command that reads posts."""

from argparse import ArgumentParser
from pathlib import Path


def add_post_flags(command: ArgumentParser, output: str) -> None:
    command.add_argument("input", type=Path, help="a CSV or JSONL file of posts")
    command.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=output)
    command.add_argument("--model", default="fast", help="fast (the default), accurate, or a spaCy pipeline")
    command.add_argument(
        "--area",
        help="what the posts are about: a name, west,south,east,north, or world (default: learned from them)",
    )
    add_gazetteer(command)
    command.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    reading = command.add_argument_group("reading", "Each is found in the file unless you give it.")
    for role in ("text", "id", "time"):
        reading.add_argument(f"--{role}-column", metavar="NAME", help=f"the column or dotted JSON field of the {role}")
    reading.add_argument("--date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
    reading.add_argument("--encoding", metavar="NAME", help="for a file that is not Unicode, such as cp1252")


def add_gazetteer(command: ArgumentParser) -> None:
    summary = "a region's gazetteer to lay over the world's; it may be repeated"
    command.add_argument("--gazetteer", type=Path, action="append", default=[], metavar="FILE", help=summary)
