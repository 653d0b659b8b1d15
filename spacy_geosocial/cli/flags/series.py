"""The flags that the actions of `geosocial trends` share."""

import calendar
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from spacy_geosocial.cli.flags.posts import add_post_flags
from spacy_geosocial.lists import comma_separated

WEEKDAYS = [day.lower() for day in calendar.day_name]
_OUTPUT = "the table, a .csv file; the other files are named after it"


def add_trend_flags(command: ArgumentParser, posts: bool | str = True) -> None:
    """`posts` is True, False or "optional"."""
    if posts:
        add_post_flags(command, _OUTPUT, inputs="*" if posts == "optional" else "+")
    else:
        command.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=_OUTPUT)
        command.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
        command.add_argument("--timezone", metavar="ZONE", help="the time zone that you use (default: UTC)")
    # No Path, since a flag of that type names an input.
    command.add_argument(
        "--plot", metavar="FILE", help="a .png, .svg or .pdf file (default: the table's name, as .png)"
    )


def add_series_flags(command: ArgumentParser, required: bool = True, several: bool = False) -> None:
    group = command.add_argument_group("the series", "All but the file is found in it unless you give it.")
    group.add_argument("--series", type=Path, required=required, metavar="FILE", help="a table of dates and values")
    group.add_argument("--date-column", metavar="NAME", help="the column of its dates")
    summary = "the column of its values" + "; it may be repeated" * several
    group.add_argument("--value-column", action="append", default=[], metavar="NAME", help=summary)
    summary = "only the rows with this value; it may be repeated"
    group.add_argument("--where", type=_condition, action="append", default=[], metavar="COLUMN=VALUE", help=summary)
    if several:
        group.add_argument("--split-column", metavar="NAME", help="a column that says which series each row is of")
    summary = "whether its weeks start or end on their dates, or how they are numbered"
    group.add_argument("--weeks", type=str.lower, choices=("starting", "ending", "iso", "mmwr"), help=summary)
    group.add_argument("--decimal", choices=("point", "comma"), help="for numbers such as 1,234")
    group.add_argument("--series-date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
    group.add_argument("--series-encoding", metavar="NAME", help="for a file that is not Unicode, such as cp1252")


def _condition(text: str) -> tuple[str, str]:
    column, mark, value = text.partition("=")
    if not mark:
        raise ArgumentTypeError("write it as COLUMN=VALUE")
    return column, value


def add_period_flags(command: ArgumentParser, default: str = "day") -> None:
    summary = f"the length of a period (default: {default})"
    command.add_argument(
        "--per", type=str.lower, choices=("hour", "day", "week", "month"), default=default, help=summary
    )
    summary = "the first day of a week (default: monday)"
    command.add_argument(
        "--week-start", type=str.lower, choices=WEEKDAYS, default="monday", metavar="DAY", help=summary
    )


def add_term_flags(command: ArgumentParser, default: str = "unigrams") -> None:
    summary = f"any of unigrams, bigrams, hybrid, tagged, hashtags, entities, places, classes (default: {default})"
    command.add_argument("--terms", type=comma_separated, default=default, metavar="KINDS", help=summary)


def add_region_flag(command: ArgumentParser) -> None:
    summary = "for each region of this level, by a post's geotag or else the place that it is about"
    command.add_argument("--regions", choices=("country", "region", "district"), help=summary)
