"""A mood's score: the mean of its terms' frequencies, each standardised over the days."""

import calendar
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.moods.intervals import gamma_interval, margin_between_days
from spacy_geosocial.trends.moods.matching import Lists, MoodFinder
from spacy_geosocial.trends.periods import Periods

FEWEST_DAYS = 3
ENOUGH_POSTS = 100  # for a day that is far smaller than the others
_COLUMNS = ["score", "low", "high", "share", "posts"]


@dataclass(frozen=True)
class Moods:
    """Each `by_` frame has a row for each mood of each group, with its `score`, `low`, `high`, `share` and `posts`."""

    by_period: pd.DataFrame
    by_hour: pd.DataFrame
    by_weekday: pd.DataFrame
    by_region: pd.DataFrame
    terms: pd.DataFrame  # those that count: mood, term, posts, and the mean and deviation of their daily frequency
    undated: int


class _Scale(NamedTuple):
    """A score is linear in frequencies, so it is the mean of a value for each post, less an offset."""

    sums: pd.DataFrame  # for each row of the counts: posts, those with a term, and their values' total and squares
    offset: float
    usual: float  # the root mean square of the values that are not zero


def mood(
    posts: Iterable[Post] | Iterable[Annotated],
    periods: Periods | str = "day",
    *,
    region: str | Callable[[Annotated], str] | None = None,
    lists: Lists = None,
    negation: bool = True,
    min_posts: int = 5,
    baseline_until: date | None = None,
    level: float = 0.95,
    nlp: Language | None = None,
) -> Moods:
    """In one pass over the posts. Days and hours are those of the zone of `periods`.

    Terms are standardised over the days up to `baseline_until`, or over all, and need `min_posts` posts in those days.
    """
    if not 0 < level < 1:
        raise GeosocialError(f"an interval's level lies between 0 and 1, such as 0.95, and is {level:g}")
    periods = Periods(periods) if isinstance(periods, str) else periods
    finder = MoodFinder(lists, negation)

    def all_terms(record: Annotated) -> list[str]:
        # Counted as one, since the spread of posts' values depends on which terms come together.
        held = finder.positions_in(record["text"])
        return [" ".join(map(str, sorted(held)))] if held else []

    counts = count_terms(posts, Periods("hour", periods.zone), all_terms, region, nlp=nlp)
    hours = counts.index[counts.rows["period"].to_numpy()]
    days = hours.tz_localize(None).normalize()
    holds = _terms_of_combinations(counts.terms, len(finder.terms))
    daily = _daily_frequencies(counts, holds, days, baseline_until).assign(term=finder.terms)
    daily = daily[(daily["posts"] >= min_posts) & (daily["deviation"] > 0)]
    terms = {name: daily[daily.index.isin(members)] for name, members in finder.moods.items()}
    scales = {name: _scale(counts, holds, used) for name, used in terms.items() if len(used)}
    if not scales:
        cause = f"no mood term is in {min_posts} posts or more, with a frequency that changes from day to day"
        raise GeosocialError(f"{cause}: give more posts, or a lower --min-posts")

    def table(name: str, keys: Iterable, groups: pd.Index, by_day: bool = True) -> pd.DataFrame:
        """`keys` is the group of each row of the counts."""
        places = groups.get_indexer(pd.Index(keys))
        posts = np.bincount(places + 1, counts.rows["posts"], len(groups) + 1)[1:].astype(np.int64)
        found = {name: _scores(scale, places, days if by_day else None, level) for name, scale in scales.items()}
        parts = [
            found.get(name, pd.DataFrame(dtype=float)).reindex(range(len(groups)), columns=_COLUMNS).assign(posts=posts)
            for name in terms
        ]
        rows = pd.concat(parts, keys=list(terms), names=["mood"]).reset_index("mood").sort_index(kind="stable")
        return rows.set_axis(groups[rows.index].rename(name)).astype(dict.fromkeys(_COLUMNS[:-1], float))

    numbers, weekdays = periods.numbers(hours), pd.Index(list(calendar.day_name))
    regions = pd.Index(counts.regions)
    listing = pd.concat(terms, names=["mood"]).reset_index("mood").sort_values(["mood", "posts"], ascending=False)
    return Moods(
        table("period", periods.starts(numbers), periods.span(numbers.min(), numbers.max()), by_day=False),
        table("hour", hours.hour, pd.RangeIndex(24)),
        table("weekday", weekdays[hours.day_of_week], weekdays),
        table("region", regions[counts.rows["region"]], regions[regions != ""]),
        listing[["mood", "term", "posts", "mean", "deviation"]].reset_index(drop=True),
        counts.undated,
    )


def is_thin(posts: pd.Series) -> pd.Series:
    """Of the posts of each period that has any. An export has stray dates, and may end just after midnight."""
    return posts < min(ENOUGH_POSTS, posts.mean() / 10)


def _terms_of_combinations(combinations: list[str], terms: int) -> sparse.csr_array:
    held = [(row, int(term)) for row, combination in enumerate(combinations) for term in combination.split()]
    places = np.array(held, int).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(held)), tuple(places)), (len(combinations), terms))


def _daily_frequencies(
    counts: Counts, holds: sparse.csr_array, days: pd.DatetimeIndex, until: date | None
) -> pd.DataFrame:
    """For each term. A thin day takes no part: its frequencies, mostly 0 or 1, would set the scale for all others."""
    rows = np.flatnonzero(days <= pd.Timestamp(until)) if until else np.arange(len(days))
    thin = is_thin(counts.rows["posts"].iloc[rows].groupby(days[rows]).sum())
    rows = rows[~days[rows].isin(thin.index[thin])]
    day, distinct = days[rows].factorize()
    if len(distinct) < FEWEST_DAYS:
        cause = f"{len(distinct)} day{'s' * (len(distinct) != 1)}" + f" up to {until}" * bool(until)
        cause += f", and of {thin.sum()} with too few posts" * bool(thin.any())
        raise GeosocialError(f"the posts are of {cause}: terms are standardised over {FEWEST_DAYS} days or more")
    by_day = sparse.csr_array((np.ones(len(rows)), (day, rows)), (len(distinct), len(days)))
    held = by_day @ counts.matrix @ holds
    shares = sparse.diags_array(1 / (by_day @ counts.rows["posts"].to_numpy())) @ held
    mean, squares = shares.mean(axis=0), shares.power(2).mean(axis=0)
    variance = np.where(squares - mean**2 > 1e-12 * squares, squares - mean**2, 0)
    return pd.DataFrame({"posts": held.sum(axis=0).astype(np.int64), "mean": mean, "deviation": np.sqrt(variance)})


def _scale(counts: Counts, holds: sparse.csr_array, terms: pd.DataFrame) -> _Scale:
    weights = 1 / (len(terms) * terms["deviation"].to_numpy())
    values = holds[:, terms.index.to_numpy()] @ weights
    parts = {"held": (values > 0).astype(float), "total": values, "squares": values**2}
    sums = pd.DataFrame({name: counts.matrix @ part for name, part in parts.items()}).assign(posts=counts.rows["posts"])
    usual = np.sqrt(np.average(weights**2, weights=terms["posts"]))
    return _Scale(sums, float(weights @ terms["mean"].to_numpy()), float(usual))


def _scores(scale: _Scale, groups: np.ndarray, days: pd.DatetimeIndex | None, level: float) -> pd.DataFrame:
    """With `days`, an interval is as wide as the differences between a group's days ask for, too."""
    sums = scale.sums.groupby(groups).sum()
    mean = (sums["total"] / sums["posts"]).to_numpy()
    low, high = gamma_interval(sums, scale.usual, level)
    if days is not None:
        margin = margin_between_days(scale.sums.groupby([groups, days]).sum(), level)
        low, high = np.minimum(low, np.maximum(mean - margin, 0)), np.maximum(high, mean + margin)
    scores = pd.DataFrame({"score": mean, "low": low, "high": high}, sums.index) - scale.offset
    return scores.assign(share=sums["held"] / sums["posts"])
