from argparse import ArgumentParser

from spacy_geosocial.cli.flags.series import add_period_flags, add_region_flag, add_term_flags, add_trend_flags
from spacy_geosocial.lists import comma_separated

SUMMARY = "count the posts that hold each term, by period, region and author"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    add_period_flags(command)
    add_term_flags(command)
    add_region_flag(command)
    command.add_argument("--authors", action="store_true", help="for each author")
    summary = 'only these, such as "flu,sore throat,#h1n1", with their zeros'
    command.add_argument("--only", type=comma_separated, action="append", default=[], metavar="TERMS", help=summary)
    summary = "leave out the terms that fewer posts hold in all (default: 5)"
    command.add_argument("--least", type=int, default=5, metavar="N", help=summary)
