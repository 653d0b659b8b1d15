from argparse import Namespace
from collections.abc import Iterator

import pandas as pd

from spacy_geosocial.cli.paths import input_names
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.trends.checkins import compare_next_venue, count_checkins, next_venue, read_checkins
from spacy_geosocial.trends.checkins.plot import checkins_figure
from spacy_geosocial.trends.checkins.prediction import HABITS, TooFewError
from spacy_geosocial.trends.checkins.volumes import forecast_counts
from spacy_geosocial.trends.periods import label

MOST_SHOWN = 10
_READING = ("user_column", "kind_column", "time_column", "timezone", "input_timezone", "date_order", "encoding")
_NEXT_COLUMNS = ["user", "time", "rank", "kind", "probability", "checkins"]


def checkins(args: Namespace) -> None:
    reading = {name: getattr(args, name) for name in _READING}
    settings = {name: getattr(args, name) for name in ("steps", "kinds", "at", "top", "test_since")}
    with Run(args, {"input": ", ".join(input_names(args))} | reading | settings, parts=("next", "accuracy")) as run:
        events = read_checkins(*args.inputs, **reading)
        counts = count_checkins(events, args.per)
        for warning in _warnings(events, counts, args):
            run.warn(warning)
        predicted, compared = _next_venues(run, events)
        forecasts = forecast_counts(counts, args.steps, args.kinds)
        run.table(forecasts)
        # Even when empty, so that none from an earlier run is left to be taken for this one's.
        run.table(predicted, "next")
        run.table(pd.DataFrame(columns=["method", "accuracy"]) if compared is None else compared, "accuracy")
        run.plot(checkins_figure(counts, forecasts, compared))
        run.results["checkins"] = len(events)
        run.show(_forecast_lines(forecasts, args.per))
        if compared is not None:
            run.results["accuracy"] = compared["accuracy"].to_dict()
            run.show(_accuracy_lines(compared))


def _next_venues(run: Run, events: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    predicted, args = pd.DataFrame(columns=_NEXT_COLUMNS), run.args
    if "user" not in events:
        run.warn("no column of users is found, so no next venue is predicted; --user-column names one")
        return predicted, None
    try:
        predicted = next_venue(events, args.at, args.top)
        return predicted, compare_next_venue(events, args.test_since)
    except TooFewError as error:
        if args.test_since or (args.at and predicted.empty):
            raise
        run.warn(str(error))
        return predicted, None


def _warnings(events: pd.DataFrame, counts: pd.DataFrame, args: Namespace) -> Iterator[str]:
    for column, lacking in events.isna().sum().items():
        if lacking and (column != "clock" or lacking > events["time"].isna().sum()):
            yield f"{lacking:,} check-ins have no {column}, and are left out" + " of the habits" * (column == "user")
    if "clock" in events and events["clock"].dropna().equals(events["time"].dt.tz_localize(None).dropna()):
        yield "the times are in UTC, and so are the days and weeks of the habits; --timezone gives the local clock"
    if unknown := counts.iloc[1:-1, 0].isna().sum():
        yield f"{unknown:,} {args.per}s that are usually busy have no check-in, and are taken for gaps in the data"


def _forecast_lines(forecasts: pd.DataFrame, per: str) -> Iterator[str]:
    yield f"Check-ins expected in {forecasts.index.nunique():,} {per}s from {label(forecasts.index[0])}:"
    for kind, rows in list(forecasts.groupby("kind", sort=False))[:MOST_SHOWN]:
        yield f"  {kind}: {rows['expected'].sum():,.0f} ({rows['pattern'].iloc[0]})"


def _accuracy_lines(compared: pd.DataFrame) -> Iterator[str]:
    yield f"The kind of the next venue, on {compared['checkins'].iloc[0]:,} later check-ins:"
    for method, row in compared.iterrows():
        lead = f" (habits {100 * row['lead_of_habits']:+.1f} ± {100 * row['standard_error']:.1f})".replace(" ± nan", "")
        yield f"  {row['accuracy']:.1%} {method}" + lead * (method != HABITS)
