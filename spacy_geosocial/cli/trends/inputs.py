"""From an action's flags to its series, periods and counts."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable

from spacy.language import Language

from spacy_geosocial.cli.flags.series import WEEKDAYS
from spacy_geosocial.cli.trends.output import Run, printable
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import Names
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.periods import Periods
from spacy_geosocial.trends.series import DatedSeries, SeriesOptions, read_series
from spacy_geosocial.trends.terms import needs_docs


def series_options(args: Namespace) -> SeriesOptions:
    if len(dict(args.where)) < len(set(args.where)):
        raise GeosocialError("--where gives one column two values, and no row has both: give one")
    return SeriesOptions(
        date_column=args.date_column,
        value_columns=args.value_column,
        where=dict(args.where),
        split_column=getattr(args, "split_column", None),
        weeks=args.weeks,
        date_order=args.series_date_order,
        decimal={"point": ".", "comma": ","}.get(args.decimal),
        encoding=args.series_encoding,
        timezone=args.timezone,
    )


def series_of(args: Namespace, several: bool = False) -> DatedSeries:
    series = read_series(args.series, series_options(args), several)
    for note in [] if args.quiet else series.notes:
        print("geosocial:", printable(note), file=sys.stderr)
    return series


def periods_of(args: Namespace) -> Periods:
    return Periods(args.per, zone_named(args.timezone), WEEKDAYS.index(args.week_start))


def pipeline_for(args: Namespace, kinds: Names) -> Language | None:
    """For the kinds of term that a job's records do not keep."""
    return load_pipeline(args.model or "fast", args.gazetteer) if needs_docs(kinds) else None


def counts_of(
    run: Run,
    periods: Periods,
    terms: Names | Callable[[Annotated], Iterable[str]],
    region: str | Callable[[Annotated], str] | None = None,
    author: bool = False,
) -> Counts:
    nlp = None if callable(terms) else pipeline_for(run.args, terms)
    counts = count_terms(run.job.records(), periods, terms, region, author, nlp)
    if counts.undated:
        run.warn(f"{counts.undated:,} posts have no time, and are left out")
    return counts
