from argparse import Namespace
from difflib import get_close_matches

import pandas as pd

from spacy_geosocial import trends
from spacy_geosocial.cli.trends.inputs import counts_of, periods_of
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.cli.trends.rhythms import counted_series, settle_source
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.forecasting.histories import histories
from spacy_geosocial.trends.forecasting.model import check_length
from spacy_geosocial.trends.forecasting.plot import forecast_figure
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.terms import sections_for, term_meant, typed_term


def forecast(args: Namespace) -> None:
    if args.top < 0:
        raise GeosocialError(f"--top is 0 or more, not {args.top}")
    if args.inputs and args.only:
        args.terms = sorted({typed_term(name)[0] for name in args.only})
    settle_source(args)
    periods = args.every and [float(every) if every.replace(".", "", 1).isdecimal() else every for every in args.every]
    options = {"kernels": args.kernels, "periods": periods, "combine": args.combine}
    settings = options | {"steps": args.steps, "only": args.only, "top": args.top}
    with Run(args, settings, sections_for(args.terms) if args.inputs else None) as run:
        history = _of_posts(counts_of(run, periods_of(args), args.terms), args) if args.inputs else _of_series(args)
        steps = (24 if history.index.tz else 7) if args.steps is None else args.steps
        found = {}
        for name, series in history.items():
            try:
                found[name] = trends.forecast(series, steps, **options)
            except GeosocialError as error:
                raise GeosocialError(f"{name}: {error}") from None
        rows = [ahead.assign(term=name, pattern=ahead.attrs["pattern"]) for name, ahead in found.items()]
        run.table(pd.concat(rows)[["term", "expected", "low", "high", "pattern"]])
        run.plot(forecast_figure(history, found))
        run.results["kernels"] = {name: ahead.attrs["kernels"] for name, ahead in found.items()}
        if args.inputs and (outages := history.iloc[1:-1, 0].isna().sum()):
            run.say(f"{args.per}s with no post where many are usual are taken as not collected: {outages:,}")
        run.show(_line(name, ahead) for name, ahead in found.items())


def _of_series(args: Namespace) -> pd.DataFrame:
    table = counted_series(args)
    return table[[_named(term, list(table.columns)) for term in dict.fromkeys(args.only)]] if args.only else table


def _of_posts(counts: Counts, args: Namespace) -> pd.DataFrame:
    check_length(max(0, len(counts.index) - 2))
    if args.only:
        totals = dict(zip(counts.terms, counts.totals(), strict=True))
        return histories(counts, [_named(term_meant(name, totals), counts.commonest()) for name in args.only])
    return histories(counts).add_prefix("all ").join(histories(counts, counts.commonest(args.top)))


def _named(wanted: str, terms: list[str]) -> str:
    """In any letter case. A place may lack what holds it, and then the commonest is meant."""
    plain = wanted.casefold()
    for fits in (lambda term: term == plain, lambda term: term.startswith(f"{plain}, ")):
        if found := next((term for term in terms if fits(term.casefold())), None):
            return found
    near = get_close_matches(wanted, terms, 1)
    raise GeosocialError(f"there are no counts of {wanted!r}" + (f"; the nearest is {near[0]!r}" if near else ""))


def _line(name: str, ahead: pd.DataFrame) -> str:
    expected = ahead["expected"]
    line = f"{name}: {ahead.attrs['pattern']}; {expected.sum():,.1f} expected from {label(ahead.index[0])}"
    line += f" to {label(ahead.index[-1])}"
    return line + f", the most at {label(expected.idxmax())}" * ahead.attrs["pattern"].startswith("periodic")
