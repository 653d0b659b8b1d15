from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_region_flag, add_series_flags, add_term_flags, add_trend_flags

SUMMARY = "find the authors and words that explain one series or several"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    add_series_flags(command, several=True)
    add_term_flags(command)
    add_region_flag(command)
    model = command.add_argument_group("the model")
    summary = "(default: bgl, or bggr with groups)"
    model.add_argument("--method", type=str.lower, choices=("len", "ben", "bgl", "bggr"), help=summary)
    summary = "the penalty, such as 0.2; a lower one lets more in (default: chosen on held-out periods)"
    model.add_argument("--alpha", type=float, help=summary)
    model.add_argument("--no-past", dest="past", action="store_false", help="use the posts alone")
    summary = "in the evaluation, a value is known so many periods late (default: 1)"
    model.add_argument("--delay", type=int, default=1, metavar="N", help=summary)
    summary = "the periods to learn from before the evaluation begins (default: 20)"
    model.add_argument("--first", type=int, default=20, metavar="N", help=summary)
    summary = "the posts to list for each series (default: 20)"
    model.add_argument("--most-posts", type=int, default=20, metavar="N", help=summary)
    summary = "leave phone numbers, e-mail addresses and handles in the listed posts' text"
    model.add_argument("--contacts", action="store_true", help=summary)
    groups = command.add_argument_group("groups of authors", "From --regions, or from these.")
    groups.add_argument("--groups", type=Path, metavar="FILE", help="a table of authors and their groups")
    summary = "the column of that table, or without one the column or dotted JSON field of the posts"
    groups.add_argument("--group-column", metavar="NAME", help=summary)
    groups.add_argument("--groups-encoding", metavar="NAME", help="for a table that is not Unicode, such as cp1252")
    summary = 'explain a series such as "Texas" or "Texas: Democrats" by the group of that name alone'
    groups.add_argument("--own-groups", action="store_true", help=summary)
