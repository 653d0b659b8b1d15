from matplotlib.figure import Figure

from spacy_geosocial.trends.bursting.listing import Bursts
from spacy_geosocial.trends.plots import BLUE, ORANGE, draw_estimates, new_figure, plain

MOST_SHOWN = 4
BEFORE, AFTER = 96, 24  # periods around a burst


def bursts_figure(found: Bursts) -> Figure:
    """The strongest burst of each of the first terms."""
    shown = found.table.drop_duplicates("term").head(MOST_SHOWN)
    figure, axes = new_figure(max(1, len(shown)))
    if shown.empty:
        axes[0].set_axis_off()
        axes[0].text(0.5, 0.5, f"No burst in {len(found.watched):,} periods", ha="center", size="x-large")
    for axis, (number, burst) in zip(axes, shown.iterrows(), strict=False):
        counts, own = found.counts[burst["term"]], found.periods[found.periods["burst"] == number]
        start, end = counts.index.searchsorted([burst["start"], burst["end"]])
        axis.plot(own["period"], own["actual"], "o", color=ORANGE, label="burst", zorder=3)
        axis.plot(own["period"], own["expected"], ".-", color=BLUE, label="forecast", zorder=3)
        draw_estimates(axis, counts.iloc[max(0, start - BEFORE) : end + AFTER + 1].to_frame("actual"))
        axis.set_title(plain(burst["term"]), loc="left")
        axis.set_ylabel("posts")
    return figure
