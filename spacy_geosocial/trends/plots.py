"""The parts that every plot of a trend is made of. No window is opened, and no global setting is changed."""

import re
import warnings
from pathlib import Path

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#888888"  # told apart with any colour vision
LONGEST_LABEL = 70
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: object) -> str:
    """Matplotlib takes what stands between dollar signs for a formula, and hides a label that starts with _."""
    shown = _UNPRINTABLE.sub(" ", str(text))
    shown = shown if len(shown) <= LONGEST_LABEL else shown[: LONGEST_LABEL - 1] + "…"
    return re.sub("^_", " _", shown).replace("$", r"\$")


def new_figure(rows: int = 1, title: str = "") -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 1 + 3.2 * rows), dpi=120, layout="constrained")
    axes = list(figure.subplots(rows, squeeze=False)[:, 0])
    for axis in axes:
        axis.spines[["top", "right"]].set_visible(False)
    if title:
        figure.suptitle(plain(title))
    return figure, axes


def date_axis(axis: Axes, index: pd.Index | None = None) -> None:
    """In the zone of `index`, where it has one."""
    zone = getattr(index, "tz", None)
    axis.xaxis.set_major_locator(locator := AutoDateLocator(zone))
    axis.xaxis.set_major_formatter(ConciseDateFormatter(locator, zone))


def _legend(axis: Axes) -> None:
    if axis.get_legend_handles_labels()[0]:
        axis.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")


def _line(axis: Axes, values: pd.Series, **style: object) -> None:
    """A value with a gap on both sides would not show without a dot."""
    alone = values.notna() & values.shift().isna() & values.shift(-1).isna()
    axis.plot(values.index, values.to_numpy(float), marker=".", markevery=alone.to_list(), **style)  # type: ignore[arg-type]


def draw_estimates(axis: Axes, frame: pd.DataFrame, label: str = "estimate") -> None:
    """Whichever of these columns a frame by period has: actual, expected, low, high, last_value and mean."""
    styles = {
        "actual": {"label": "actual", "color": "black", "linewidth": 1.2},
        "expected": {"label": plain(label), "color": BLUE, "linewidth": 1.5},
        "last_value": {"label": "last value", "color": GREY, "linewidth": 0.8, "linestyle": "--", "zorder": 1},
        "mean": {"label": "mean", "color": GREY, "linewidth": 0.8, "linestyle": ":", "zorder": 1},
    }
    for column, style in styles.items():
        if column in frame and frame[column].notna().any():
            _line(axis, frame[column], **style)
    if "low" in frame and frame["low"].notna().any():
        axis.fill_between(frame.index, frame["low"], frame["high"], color=BLUE, alpha=0.2, lw=0, label="80% interval")
    date_axis(axis, frame.index)
    _legend(axis)


def draw_lines(axis: Axes, frame: pd.DataFrame) -> None:
    """One for each column."""
    for name, values in frame.items():
        _line(axis, values, label=plain(name), linewidth=1.2)
    if isinstance(frame.index, pd.DatetimeIndex):
        date_axis(axis, frame.index)
    _legend(axis)


def draw_weights(axis: Axes, weights: pd.Series) -> None:
    """A bar for each, from the top down."""
    rows = range(len(weights))
    axis.barh(rows, weights.to_numpy(float), color=[BLUE if weight >= 0 else ORANGE for weight in weights])
    axis.set_yticks(rows, list(map(plain, weights.index)), fontsize="small")
    axis.axvline(0, color="black", linewidth=0.8)
    axis.invert_yaxis()


def save_figure(figure: Figure, path: Path, form: str) -> None:
    # As text, an SVG's labels are drawn with the reader's fonts, which have more scripts than Matplotlib's own.
    with warnings.catch_warnings(), matplotlib.rc_context({"svg.fonttype": "none", "text.usetex": False}):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(path, format=form)
