from argparse import ArgumentParser

from spacy_geosocial.cli.flags.posts import add_post_flags

SUMMARY = "write each post with its places"
FORMATS = ("jsonl", "csv", "geojson")


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, "a .jsonl, .csv or .geojson file")
    command.add_argument("--format", choices=FORMATS, help="default: by the output's name")
