from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.series import add_series_flags, add_term_flags, add_trend_flags

SUMMARY = "estimate the values that a series still lacks, from the terms of posts"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command)
    add_series_flags(command)
    add_term_flags(command)
    model = command.add_argument_group("the model")
    summary = "all but the blend use the terms alone, without the series' own past (default: blend)"
    methods = ("blend", "lasso", "bolasso", "elastic-net")
    model.add_argument("--method", type=str.lower, choices=methods, default="blend", help=summary)
    summary = "a text or web page about the subject; only its terms are used; it may be repeated"
    model.add_argument("--reference", type=Path, action="append", default=[], metavar="FILE", help=summary)
    model.add_argument("--reference-encoding", metavar="NAME", help="for a text that is not Unicode, such as cp1252")
    summary = "in the evaluation, a value is known so many periods late (default: 1)"
    model.add_argument("--delay", type=int, default=1, metavar="N", help=summary)
    summary = "in the evaluation, the periods between fits (default: 13)"
    model.add_argument("--every", type=int, default=13, metavar="N", help=summary)
