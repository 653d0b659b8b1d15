"""The flags of the actions that read either posts or a table of counts."""

from argparse import ArgumentParser

from spacy_geosocial.cli.flags.series import add_period_flags, add_series_flags, add_term_flags, add_trend_flags


def add_source_flags(command: ArgumentParser, terms: str) -> None:
    add_trend_flags(command, posts="optional")
    add_period_flags(command, "hour")
    command.set_defaults(per=None)  # a series keeps its own periods unless it is given
    add_term_flags(command, terms)
    add_series_flags(command, required=False, several=True)
