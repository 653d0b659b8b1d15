from argparse import ArgumentParser
from datetime import date
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_period_flags, add_region_flag, add_trend_flags

SUMMARY = "score fear, sadness, joy and anger by period, hour, weekday and region"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    add_period_flags(command)
    add_region_flag(command)
    group = command.add_argument_group("the moods")
    summary = "your own terms: a table of term and mood, a file such as joy.txt, or a folder; it may be repeated"
    group.add_argument("--lists", type=Path, action="append", default=[], metavar="PATH", help=summary)
    group.add_argument("--lists-encoding", metavar="NAME", help="for lists that are not Unicode, such as cp1252")
    group.add_argument("--no-negation", dest="negation", action="store_false", help='count "not happy" as joy too')
    summary = "leave out the terms that fewer posts hold (default: 5)"
    group.add_argument("--min-posts", type=int, default=5, metavar="N", help=summary)
    summary = "standardise over the days up to this one, such as 2024-03-25 (default: over all)"
    group.add_argument("--baseline-until", type=day, metavar="DAY", help=summary)
    group.add_argument("--level", type=float, default=0.95, help="of the intervals (default: 0.95)")


def day(text: str) -> date:
    """argparse's message has this function's name."""
    return date.fromisoformat(text)
