from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_trend_flags

SUMMARY = "learn hashtags from posts, and suggest them for others"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    group = command.add_argument_group(
        "the suggestions", "Without --text or --for, they are tested on the latest posts."
    )
    asked = group.add_mutually_exclusive_group()
    asked.add_argument("--text", action="append", default=[], help="a text to suggest for; it may be repeated")
    summary = "posts to suggest for, which are read as the input is"
    asked.add_argument("--for", dest="wanted", type=Path, metavar="FILE", help=summary)
    summary = "the time of those that have none, such as 2024-03-25T14:00 (default: the hour after the input)"
    group.add_argument("--at", metavar="TIME", help=summary)
    group.add_argument("--top", type=int, default=5, metavar="N", help="the hashtags for each post (default: 5)")
    summary = "leave out the hashtags that fewer posts hold (default: 3)"
    group.add_argument("--least", type=int, default=3, metavar="N", help=summary)
    summary = "the share of posts to test on (default: 0.1)"
    group.add_argument("--held-out", type=float, default=0.1, metavar="SHARE", help=summary)
