from argparse import ArgumentParser

from spacy_geosocial.cli.flags.posts import add_post_flags
from spacy_geosocial.lists import comma_separated

SUMMARY = "write each post with its places and its class"
FORMATS = ("jsonl", "csv", "geojson", "parquet", "spacy")


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, f"a .{', .'.join(FORMATS)} file (default: standard output)", required=False)
    command.add_argument("--format", choices=FORMATS, help="default: by the output's name, else jsonl")
    command.add_argument("--per-mention", action="store_true", help="a flat table, with a row for each place mentioned")
    command.add_argument("--no-source", action="store_true", help="leave out the copy of each input record")
    command.add_argument("--follow", action="store_true", help="wait at the end of the file for more, until stopped")
    for flag, summary in (
        ("--components", "run only these, such as places,classes; none converts or filters an earlier output"),
        ("--skip", "run all but these, such as normalizer,concepts"),
    ):
        command.add_argument(flag, action="extend", type=comma_separated, default=[], metavar="NAMES", help=summary)
