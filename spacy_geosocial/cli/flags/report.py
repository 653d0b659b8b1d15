from argparse import ArgumentParser

from spacy_geosocial.cli.flags.posts import add_post_flags

SUMMARY = "draw the posts on a map, in one offline page"


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, "an .html file")
    command.add_argument("--title", help="default: the input's name")
    command.add_argument("--contacts", action="store_true", help="leave phone numbers, e-mail addresses and handles in")
