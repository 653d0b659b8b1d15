from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_trend_flags

SUMMARY = "join each placed post to the readings of the stations near it"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    group = command.add_argument_group("the readings")
    summary = "a table with a row for each station and time"
    group.add_argument("--readings", type=Path, required=True, metavar="FILE", help=summary)
    group.add_argument("--stations", type=Path, metavar="FILE", help="their positions, if the readings have none")
    summary = "needed for times that give none: UTC, America/Chicago, or UTC-06:00 for standard time all year"
    group.add_argument("--readings-timezone", metavar="ZONE", help=summary)
    for flag, metavar, summary in (
        ("--value-column", "NAME", "a value to join (default: all)"),
        ("--angle-column", "NAME", "a direction in degrees, if its header does not show it"),
        ("--label-column", "NAME", "a code that must not be averaged, if its header does not show it"),
        ("--missing", "MARK", "a further mark of a missing value, such as 999.9"),
        ("--readings-time-column", "NAME", "the times, or a date and then a time of day"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=metavar, help=f"{summary}; it may be repeated")
    group.add_argument("--station-column", metavar="NAME", help="the column of the readings that names the station")
    group.add_argument("--decimal", choices=("point", "comma"), help="for numbers such as 1,234")
    group.add_argument("--readings-date-order", choices=("dmy", "mdy", "ymd"), help="for dates such as 03/04/2024")
    group.add_argument("--readings-encoding", metavar="NAME", help="for files that are not Unicode, such as cp1252")
    group = command.add_argument_group("the join")
    summary = "a post is at its geotag, at the place that it is about, or at either in that order (the default)"
    group.add_argument("--placed-by", choices=("geotag", "mentions", "either"), default="either", help=summary)
    summary = "a station this near gives its own reading (default: 48.3, which is 30 miles)"
    group.add_argument("--cover-km", type=float, metavar="KM", help=summary)
    summary = "beyond the cover, stations this near are interpolated (default: 160.9, which is 100 miles)"
    group.add_argument("--range-km", type=float, metavar="KM", help=summary)
    group.add_argument("--nearest", type=int, metavar="N", help="the stations to interpolate from (default: 3)")
    group.add_argument("--minutes", type=float, metavar="N", help="between a post and its reading (default: 90)")
    group.add_argument("--precision", type=int, metavar="N", help="the characters of a cell's geohash (default: 6)")
