import pandas as pd
from matplotlib.figure import Figure

from spacy_geosocial.trends.plots import draw_estimates, new_figure, plain

MOST_SHOWN = 6
HISTORY_SHOWN, LEAST_SHOWN = 2, 170  # times the forecast's length, and periods


def forecast_figure(history: pd.DataFrame, forecasts: dict[str, pd.DataFrame]) -> Figure:
    """The end of each of the first series, and its forecast."""
    shown = list(forecasts.items())[:MOST_SHOWN]
    figure, axes = new_figure(len(shown))
    for axis, (name, ahead) in zip(axes, shown, strict=True):
        past = history[name].tail(max(HISTORY_SHOWN * len(ahead), LEAST_SHOWN))
        draw_estimates(axis, pd.concat([past.to_frame("actual"), ahead]), "forecast")
        # One burst would flatten the rhythm.
        axis.set_ylim(0, 1.05 * max(min(past.max(), 3 * past.quantile(0.98) + 5), ahead["high"].max(), 1e-9))
        axis.set_title(f"{plain(name)}: {ahead.attrs['pattern']}", loc="left")
    return figure
