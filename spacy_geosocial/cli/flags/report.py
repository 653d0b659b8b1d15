from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.posts import add_post_flags

SUMMARY = "write a situation report, as one offline page"


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, "an .html file")
    page = command.add_argument_group("the page")
    page.add_argument("--title", help="default: the input's name")
    page.add_argument("--contacts", action="store_true", help="leave phone numbers, e-mail addresses and handles in")
    page.add_argument("--follow", action="store_true", help="write the page again as the input grows, until Ctrl-C")
    page.add_argument("--boundaries", type=Path, metavar="FILE", help="your own areas to count posts by, in GeoJSON")
    for role in ("code", "name"):
        page.add_argument(f"--boundary-{role}", metavar="FIELD", help=f"the field of an area's {role} (default: found)")
