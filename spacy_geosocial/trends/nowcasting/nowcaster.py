"""Estimates of what a series lacks, the reasons for one, and the evaluation of the same method on the past."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.nowcasting.blend import Blend
from spacy_geosocial.trends.nowcasting.regression import Regression
from spacy_geosocial.trends.nowcasting.timeline import MOST_PAST, Timeline
from spacy_geosocial.trends.nowcasting.window import Fit, Window
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.rolling import Predict, check_steps, roll_forward

METHODS = ("blend", "lasso", "bolasso", "elastic-net")
EVERY = 13
_NO_ESTIMATE = (np.nan,) * 3


def nowcast(
    terms: pd.DataFrame | Counts, target: pd.Series, method: str = "blend", candidates: Collection[str] | None = None
) -> pd.DataFrame:
    """`expected`, `low` and `high`, an 80% interval, for the periods of `terms` that `target` lacks.

    `terms` has a column for each term, and NaN where there were no posts. An estimate uses nothing later than its
    period, so one with too little before it is NaN. `candidates` are the only terms that may be used.
    """
    return Nowcaster(terms, target, method, candidates).estimates()


class Nowcaster:
    """It takes what `nowcast` does."""

    def __init__(
        self,
        terms: pd.DataFrame | Counts,
        target: pd.Series,
        method: str = "blend",
        candidates: Collection[str] | None = None,
    ) -> None:
        if method not in METHODS:
            raise GeosocialError(f"the method is one of {', '.join(METHODS)}, and not {method!r}")
        self._method, self._line = method, Timeline(terms, target, candidates)
        self._wanted = self._line.rows_of_terms[np.isnan(self._line.values[self._line.rows_of_terms])]

    def estimates(self) -> pd.DataFrame:
        found = {row: _estimate(fit, at) for block in self._blocks() for _, fit, row, at in self._fitted(*block)}
        rows = [found.get(row, _NO_ESTIMATE) for row in self._wanted]
        return pd.DataFrame(rows, self._line.periods(self._wanted), ["expected", "low", "high"], float)

    def reasons(self, period: Any = None) -> pd.DataFrame:
        """The parts that add up to the estimate of a period, by default the last. The weightiest terms come first.

        Each term has its `score` in that period, and the one `before`, when the series had its last value. A period
        that has a value is estimated from the values before it.
        """
        periods = self._line.periods(self._line.rows_of_terms)
        period = periods[-1] if period is None else period
        for wanted in self._line.rows_of_terms[periods == period]:
            blocks = [block for block in self._blocks() if wanted in block[0]]
            if wanted not in self._wanted and wanted >= self._line.first_row:
                blocks = [(np.array([wanted]), 1)]
            for window, fit, row, at in self._fitted(*blocks[0]) if blocks else ():
                if row == wanted and np.isfinite(fit.expected[at]):
                    return _reasons(window, fit, at)
        raise GeosocialError(f"there is no estimate of {label(period)}")

    def evaluate(self, delay: int = 1, every: int = EVERY, on_fit: Callable[[], Any] = lambda: None) -> pd.DataFrame:
        """Each past value as it would have been estimated, had values come `delay` periods late, beside the baselines.

        The terms are chosen anew `every` so many periods, and the methods other than the blend are fitted only then.
        """
        check_steps(every, delay)
        line, every = self._line, min(every, MOST_PAST)

        def fit(past: pd.Series) -> Predict:
            rows = np.arange(start := len(past) + delay - 1, min(start + every, len(line.values)))
            found = {row: _estimate(fit, at) for _, fit, row, at in self._fitted(rows, delay)}
            on_fit()
            return lambda _, row: found.get(row, _NO_ESTIMATE)

        values = pd.Series(line.values[: line.rows_of_terms[-1] + 1])
        if not self.can_evaluate(delay):
            raise GeosocialError("the series is too short to evaluate: all its values are needed to learn from")
        rolled = roll_forward(values, fit, first=self._first_evaluated(delay), every=every, delay=delay)
        return rolled.set_axis(line.periods(rolled.index.to_numpy()))

    def can_evaluate(self, delay: int = 1) -> bool:
        line = self._line
        return not np.isnan(line.values[self._first_evaluated(delay) : line.rows_of_terms[-1] + 1]).all()

    def _first_evaluated(self, delay: int) -> int:
        """The delay costs periods twice: for the first change to learn from, and for the last one to be known."""
        return self._line.first_row + 2 * (delay - 1)

    def _blocks(self) -> list[tuple[np.ndarray, int]]:
        """The wanted rows that share a fit, with its delay. Further ahead, one delay serves for several distances."""
        line, known = self._line, np.flatnonzero(~np.isnan(self._line.values))
        rows = self._wanted[self._wanted >= line.first_row]
        ranks = np.searchsorted(known, rows)
        ahead = rows - known[ranks - 1]
        delays = np.minimum(ahead, np.minimum(ranks, MOST_PAST) // 4)
        delays = np.where(delays > 4, 2 ** np.log2(delays).astype(int), delays)
        blocks = defaultdict[tuple[int, int], list[int]](list)
        for row, delay, distance in zip(rows, delays, ahead, strict=True):
            if distance <= MOST_PAST:
                blocks[int(delay), (row - distance) // EVERY].append(row)
        return [(np.array(block), delay) for (delay, _), block in blocks.items()]

    def _fitted(self, rows: np.ndarray, delay: int) -> list[tuple[Window, Fit, int, int]]:
        """For each row, with its place in the window."""
        if (window := self._line.window(rows[0], rows[-1] + 1, delay)) is None:
            return []
        fit = Blend(window) if self._method == "blend" else Regression(window, self._method)
        return [(window, fit, row, window.start + row - rows[0]) for row in rows]


def _estimate(fit: Fit, at: int) -> tuple[float, float, float]:
    return fit.expected[at], fit.low[at], fit.high[at]


def _reasons(window: Window, fit: Fit, at: int) -> pd.DataFrame:
    parts, others = fit.reasons(at)
    score, before = (np.where(window.has_posts[row], window.terms[row], np.nan) for row in (at, window.anchors[at]))
    terms = pd.DataFrame({"kind": "term", "effect": parts, "score": score, "before": before}, window.names)
    terms = terms[terms["effect"] != 0].sort_values("effect", key=abs, ascending=False, kind="stable")
    return pd.concat([pd.DataFrame({"kind": "series", "effect": pd.Series(others)}), terms]).rename_axis("part")
