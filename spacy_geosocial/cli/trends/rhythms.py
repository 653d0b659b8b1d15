"""What `forecast` and `bursts` share: either reads posts or a series."""

from argparse import Namespace

import pandas as pd

from spacy_geosocial.cli.trends.inputs import periods_of, series_of, series_options
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.forecasting.histories import summed
from spacy_geosocial.trends.series import read_dated


def settle_source(args: Namespace) -> None:
    """Before the run's settings are recorded."""
    if bool(args.inputs) == bool(args.series):
        raise GeosocialError("give either posts, or a table of counts as --series FILE")
    if args.inputs:
        args.per = args.per or "hour"
    else:
        args.terms = []


def counted_series(args: Namespace) -> pd.DataFrame:
    if args.per:
        return summed(read_dated(args.series, series_options(args), several=True), periods_of(args))
    try:
        return series_of(args, several=True).values
    except GeosocialError as error:
        if "several values in one hour" in str(error):
            error.add_note("or sum them with --per hour")
        raise
