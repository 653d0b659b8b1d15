import pandas as pd
from matplotlib.figure import Figure

from spacy_geosocial.trends.plots import draw_lines, draw_weights, new_figure
from spacy_geosocial.trends.suggesting.evaluation import MATCHES

MOST_SHOWN = 15


def matches_figure(ranks: pd.DataFrame) -> Figure:
    figure, (axis,) = new_figure(title=f"Suggestions for the latest {len(ranks):,} posts with hashtags")
    draw_lines(axis, pd.DataFrame({most: 100 * (ranks <= most).mean() for most in range(1, MATCHES[-1] + 1)}).T)
    axis.set(xlabel="hashtags suggested", ylabel="% of posts with a match", ylim=(0, 100))
    return figure


def suggestions_figure(suggestions: pd.DataFrame) -> Figure:
    figure, (axis,) = new_figure(title="The hashtags most suggested")
    posts = max(1, (suggestions["rank"] == 1).sum())
    sums = suggestions["probability"].astype(float).groupby(suggestions["hashtag"]).sum()
    draw_weights(axis, sums.nlargest(MOST_SHOWN) / posts)
    axis.set_xlabel("probability" if posts == 1 else "mean probability")
    return figure
