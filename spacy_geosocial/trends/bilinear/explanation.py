"""From counts by author and some series to estimates, their evaluation, and the authors and words behind them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import clone

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.bilinear.estimates import later_estimates, with_intervals
from spacy_geosocial.trends.bilinear.estimators import BGGR, BGL, LEN, BilinearModel
from spacy_geosocial.trends.bilinear.series_model import SeriesModel, fit_series, from_own_past
from spacy_geosocial.trends.bilinear.voices import Voices, voices_of
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.rolling import Predict, roll_forward
from spacy_geosocial.trends.series import check_overlap

FEWEST_TO_FIT = 20
GROWTH = 1.2  # of the periods to learn from, between two fits of the evaluation


@dataclass(frozen=True)
class Explanation:
    estimates: pd.DataFrame  # for the periods with posts after the series end: series, expected, low and high
    rolled: pd.DataFrame  # the evaluation, with the baselines last_value, mean and own_past
    authors: pd.DataFrame  # those with a weight, by their influence on each series
    words: pd.DataFrame
    model: BilinearModel  # fitted to all periods
    uses_past: bool
    counts: Counts
    periods: pd.DatetimeIndex  # those that the model was fitted to, or estimates


def explain_series(
    counts: Counts,
    target: pd.Series | pd.DataFrame,
    model: BilinearModel | None = None,
    *,
    past: bool = True,
    delay: int = 1,
    first: int = FEWEST_TO_FIT,
) -> Explanation:
    """`counts` are by author, and their regions are BGGR's groups. `target` has dates, and a column for each series.

    The evaluation begins when `first` periods have values and posts. Each value is known `delay` periods late.
    """
    check_evaluation(delay, first)
    values = _by_period(target, counts)
    has_posts = counts.posts().to_numpy() > 0
    if (shared := len(values.dropna())) < first + delay <= values.count().max():
        cause = f"{shared} periods have a value of every series, and {first + delay} are needed"
        raise GeosocialError(f"{cause}: {values.count().idxmin()!r} has the fewest; give series that share their dates")
    check_overlap(values.dropna().index, counts.index[has_posts], first + delay)
    voices = voices_of(counts)
    model = _for_voices(BGL() if model is None else model, voices)
    values = values.reindex(counts.index)
    usable = has_posts & values.notna().all(axis=1).to_numpy()
    latest: list[SeriesModel] = []

    def fit(known: pd.DataFrame) -> Predict:
        if not latest or usable[: len(known)].sum() >= GROWTH * len(latest[0].periods):
            latest[:] = [fit_series(model, voices.X, known, usable, delay, past)]
        return lambda known, at: np.where(has_posts[at], latest[0].estimate(voices.X[[at]], known, delay), np.nan)

    start = np.flatnonzero(usable)[first - 1] + delay
    rolled = roll_forward(values, fit, first=start, delay=delay)
    alone = roll_forward(values, lambda _: lambda known, _: from_own_past(known, delay), first=start, delay=delay)
    rolled = with_intervals(rolled.assign(own_past=alone["expected"].to_numpy()), counts.index, delay)
    final = fit_series(model, voices.X, values, usable, delay, past)
    estimates = later_estimates(final, voices.X, counts.posts().to_numpy(), values, rolled, delay)
    authors, words = _weights(final, voices, values)
    periods = counts.index[final.periods].union(estimates.index.unique())
    return Explanation(estimates, rolled, authors, words, final.model, final.uses_past, counts, periods)


def check_evaluation(delay: int, first: int) -> None:
    if delay < 1 or first < FEWEST_TO_FIT:
        raise GeosocialError(f"the delay must be 1 or more, and the first periods to fit {FEWEST_TO_FIT} or more")


def _by_period(target: pd.Series | pd.DataFrame, counts: Counts) -> pd.DataFrame:
    if not isinstance(target, pd.Series | pd.DataFrame) or not isinstance(target.index, pd.DatetimeIndex):
        raise GeosocialError("the series must be a pandas Series or DataFrame whose index is dates")
    if target.index.hasnans:
        raise GeosocialError("a value of the series has no date")
    values = target.to_frame(target.name or "value") if isinstance(target, pd.Series) else target
    values = values.set_axis(counts.periods.starts(counts.periods.numbers(values.index))).astype(float)
    if len(repeated := values.index[values.index.duplicated()]):
        raise GeosocialError(f"the series repeats the {counts.periods.unit} of {label(repeated[0])}: keep one value")
    if np.isinf(values.to_numpy()).any() or values.columns.has_duplicates:
        raise GeosocialError("each series needs a name of its own, and values that are finite or missing")
    return values.sort_index()


def _for_voices(model: BilinearModel, voices: Voices) -> BilinearModel:
    if not isinstance(model, LEN) and not any(voices.authors["author"]):
        raise GeosocialError("no post has an author: a bilinear model needs posts that are counted by author")
    model = clone(model).set_params(n_authors=len(voices.authors))
    if isinstance(model, BGGR) and model.author_groups is None:
        if not any(voices.authors["group"]) and model.word_groups is None:
            raise GeosocialError("no post belongs to a group, and BGGR needs groups: check their column and authors")
        model.set_params(author_groups=[group or None for group in voices.authors["group"]])
    return model


def _weights(final: SeriesModel, voices: Voices, values: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    def table(members: pd.DataFrame, weights: np.ndarray, influences: np.ndarray) -> pd.DataFrame:
        output, member = np.nonzero(influences)
        order = np.lexsort((-np.abs(influences[output, member]), output))
        output, member = output[order], member[order]
        rows = members.iloc[member].reset_index(drop=True)
        rows.insert(0, "series", values.columns[output])
        return rows.assign(weight=weights[output, member], influence=influences[output, member])

    of_authors, of_words = final.model.influences(voices.X[final.periods])
    authors = table(voices.authors, final.model.author_weights_, of_authors)
    return authors, table(voices.words, final.model.word_weights_, of_words)
