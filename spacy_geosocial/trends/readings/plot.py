from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from spacy_geosocial.trends.plots import BLUE, ORANGE, date_axis, draw_weights, new_figure, plain
from spacy_geosocial.trends.readings.join import FROM, INTERPOLATED

MOST_VALUES, MOST_DOTS = 3, 5000


def readings_figure(joined: pd.DataFrame, values: Sequence[str]) -> Figure:
    """How the posts were matched, and the first numeric values at the posts' times."""
    shown = [name for name in values if joined[name].dtype.kind == "f" and joined[name].notna().any()][:MOST_VALUES]
    figure, (first, *axes) = new_figure(1 + len(shown), "Readings at the posts' places and times")
    draw_weights(first, joined["match"].value_counts(sort=False))
    first.set_xlabel("posts")
    for axis, name in zip(axes, shown, strict=True):
        rows = joined[joined[name].notna()]
        is_interpolated = rows[FROM.format(name)] == INTERPOLATED
        for kind, part, color in (
            ("measured", rows[~is_interpolated], BLUE),
            (INTERPOLATED, rows[is_interpolated], ORANGE),
        ):
            dots = part[:: 1 + len(part) // MOST_DOTS]
            axis.plot(dots["time"], dots[name], ".", color=color, alpha=0.5, label=kind)
        date_axis(axis, pd.DatetimeIndex(rows["time"]))
        axis.set_ylabel(plain(name))
        axis.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")
    return figure
