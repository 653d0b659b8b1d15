"""Moods by period, hour, weekday and region, with a row for each mood."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spacy_geosocial.trends.moods.scores import Moods, is_thin
from spacy_geosocial.trends.plots import BLUE, GREY, date_axis, plain

MOST_REGIONS = 10
MOST_DOTS = 100


def mood_figure(moods: Moods) -> Figure:
    posts = moods.by_region.groupby("region")["posts"].first()
    largest = moods.by_region.loc[posts.nlargest(MOST_REGIONS).index]
    panels = [(moods.by_period, 3), (moods.by_hour, 1.3), (moods.by_weekday, 1.1), (largest, 1.2)]
    varied = [(table, width) for table, width in panels if table.dropna(subset="score").index.nunique() > 1]
    panels = varied or panels[:1]
    names = moods.by_period.dropna(subset="score")["mood"].unique()
    figure = Figure(figsize=(4 + 3 * len(panels), 0.8 + 2.2 * len(names)), dpi=120, layout="constrained")
    figure.suptitle("Mood, in standard deviations of its terms' daily frequencies, with intervals")
    grid = figure.subplots(len(names), len(panels), squeeze=False, width_ratios=[width for _, width in panels])
    for name, axes in zip(names, grid, strict=True):
        axes[0].set_ylabel(plain(name), fontsize="large")
        for axis, (table, _) in zip(axes, panels, strict=True):
            axis.spines[["top", "right"]].set_visible(False)
            axis.tick_params(labelsize="small")
            (_draw_regions if table is largest else _draw_in_order)(axis, table[table["mood"] == name])
    for axis, (table, _) in zip(grid[0], panels, strict=True):
        axis.set_title("the largest regions" if table is largest else f"by {table.index.name}")
    return figure


def _draw_in_order(axis: Axes, rows: pd.DataFrame) -> None:
    places = rows.index.str[:2] if rows.index.name == "weekday" else rows.index
    axis.axhline(0, color=GREY, linewidth=0.6)
    axis.plot(places, rows["score"], color=BLUE, linewidth=1, marker=".", markersize=2 + 3 * (len(rows) <= MOST_DOTS))
    axis.fill_between(places, rows["low"], rows["high"], color=BLUE, alpha=0.2, linewidth=0)
    # A band needs two neighbours.
    alone = rows["low"].notna() & rows["low"].shift().isna() & rows["low"].shift(-1).isna()
    axis.vlines(places[alone], rows["low"][alone], rows["high"][alone], color=BLUE, alpha=0.4)
    if isinstance(places, pd.DatetimeIndex):
        date_axis(axis, places)
        # A period with a handful of posts has a score and an interval that would flatten all the rest.
        scored = rows.dropna(subset="score")
        full = scored[~is_thin(scored["posts"])]
        bottom, usual = scored["low"].min(), full["high"].quantile(0.75)
        top = max(full["score"].max(), min(full["high"].max(), 2 * usual - bottom))
        axis.set_ylim(bottom - 0.05 * (top - bottom), top + 0.05 * (top - bottom))


def _draw_regions(axis: Axes, rows: pd.DataFrame) -> None:
    places = np.arange(len(rows))
    axis.axvline(0, color=GREY, linewidth=0.6)
    axis.hlines(places, rows["low"], rows["high"], color=BLUE, alpha=0.4)
    axis.plot(rows["score"], places, ".", color=BLUE)
    axis.set_yticks(places, [plain(region.split(",")[0]) for region in rows.index])
    axis.invert_yaxis()
