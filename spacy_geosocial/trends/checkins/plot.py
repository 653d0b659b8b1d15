import pandas as pd
from matplotlib.figure import Figure

from spacy_geosocial.trends.plots import draw_estimates, draw_weights, new_figure, plain

MOST_KINDS = 4
PAST = 7  # times the periods that are forecast


def checkins_figure(counts: pd.DataFrame, forecasts: pd.DataFrame, compared: pd.DataFrame | None = None) -> Figure:
    """The first kinds' forecasts, and each method's accuracy for the next venue."""
    kinds = forecasts["kind"].unique()[:MOST_KINDS]
    figure, axes = new_figure(len(kinds) + (compared is not None), "Check-ins")
    for axis, kind in zip(axes, kinds, strict=False):
        ahead = forecasts[forecasts["kind"] == kind]
        draw_estimates(axis, pd.concat([counts[kind].tail(PAST * len(ahead)).to_frame("actual"), ahead]), "forecast")
        axis.set(title=plain(f"{kind}: {ahead['pattern'].iloc[0]}"), ylabel="check-ins")
    if compared is not None:
        draw_weights(axes[-1], 100 * compared["accuracy"])
        axes[-1].set(title="The kind of the next venue", xlabel="% right, on later check-ins")
    return figure
