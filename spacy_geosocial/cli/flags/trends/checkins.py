from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_trend_flags

SUMMARY = "forecast the check-ins at each kind of venue, and the kind of each user's next one"


def add_flags(command: ArgumentParser) -> None:
    command.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="tables of times, kinds and users")
    add_trend_flags(command, posts=False)
    group = command.add_argument_group("the forecasts")
    summary = "the length of a period (default: hour)"
    group.add_argument("--per", type=str.lower, choices=("hour", "day", "week"), default="hour", help=summary)
    group.add_argument("--steps", type=int, default=24, metavar="N", help="the periods to forecast (default: 24)")
    summary = "forecast only this kind of venue; it may be repeated"
    group.add_argument("--kind", dest="kinds", action="append", default=[], metavar="NAME", help=summary)
    group = command.add_argument_group("the next venue")
    group.add_argument("--at", metavar="TIME", help="of the next check-in (default: an hour after the last of all)")
    group.add_argument("--top", type=int, default=3, metavar="N", help="the kinds to list for each user (default: 3)")
    summary = "compare the methods on the check-ins from this time on (default: on the last fifth)"
    group.add_argument("--test-since", metavar="TIME", help=summary)
    group = command.add_argument_group("reading", "Each is found in the file unless you give it.")
    group.add_argument("--user-column", metavar="NAME", help="the column of the users")
    group.add_argument("--kind-column", metavar="NAME", help="the column of the kinds of venue")
    summary = "the column of the times; repeat it for a date and a time of day"
    group.add_argument("--time-column", action="append", default=[], metavar="NAME", help=summary)
    group.add_argument("--input-timezone", metavar="ZONE", help="of the times that give none (default: --timezone)")
    group.add_argument("--date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
    group.add_argument("--encoding", metavar="NAME", help="for a file that is not Unicode, such as cp1252")
