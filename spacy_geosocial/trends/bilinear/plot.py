"""For each series: its estimates, and the words and authors behind them."""

import pandas as pd
from matplotlib.figure import Figure

from spacy_geosocial.trends.bilinear.explanation import Explanation
from spacy_geosocial.trends.plots import draw_estimates, draw_weights, plain

MOST_SERIES = 8
MOST_BARS = 12


def explanation_figure(explanation: Explanation) -> Figure:
    periods = pd.concat([explanation.rolled, explanation.estimates])
    names = periods["series"].unique()[:MOST_SERIES]
    figure = Figure(figsize=(15, 0.6 + 3.2 * len(names)), dpi=120, layout="constrained")
    method = type(explanation.model).__name__
    figure.suptitle(f"{method}: each estimate is from its period's posts and from earlier periods alone")
    grid = figure.subplots(len(names), 3, squeeze=False, width_ratios=[4, 1, 1])
    for name, (estimates, *sides) in zip(names, grid, strict=True):
        estimates.set_title(plain(name))
        draw_estimates(estimates, periods[periods["series"] == name])
        for axis, kind, table in zip(sides, ("word", "author"), (explanation.words, explanation.authors), strict=True):
            influences = table[table["series"] == name].set_index(kind)["influence"]
            axis.set_title(f"{kind}s, by influence" if len(influences) else f"no {kind} helps")
            draw_weights(axis, influences.head(MOST_BARS))
            if influences.empty:
                axis.set_axis_off()
                axis.lines[0].remove()
        for axis in (estimates, *sides):
            axis.spines[["top", "right"]].set_visible(False)
    return figure
