"""How well later posts' hashtags are told from earlier posts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.suggesting.suggester import HashtagSuggester
from spacy_geosocial.trends.suggesting.tagged import Tagged

METHODS = ["most frequent", "plain prior", "recent prior", "forecast prior"]
MATCHES = (1, 5, 50)
HELD_OUT = 0.1


def held_out_ranks(posts: Iterable[Any], share: float = HELD_OUT, **options: Any) -> pd.DataFrame:
    """For the latest `share` of the posts that have hashtags. The options are those of `HashtagSuggester`."""
    if not 0 < share < 1:
        raise GeosocialError(f"the share of posts to hold out is between 0 and 1, not {share}")
    tagged = Tagged.of(posts)
    times = tagged.times[tagged.has_tags].dropna().sort_values()
    if not len(times) or times[0] == (cut := times[min(int((1 - share) * len(times)), len(times) - 1)]):
        raise GeosocialError("too few posts have both a hashtag and a time to be split by time")
    return ranks(HashtagSuggester(**options).fit(tagged.only(tagged.times < cut)), tagged.only(tagged.times >= cut))


def ranks(suggester: HashtagSuggester, later: Tagged) -> pd.DataFrame:
    """By each method, that of a post's best-placed hashtag. It is infinite where none of them was learned."""
    later, prior, found = later.only(later.has_tags), suggester.prior_, []
    for start in range(0, len(later.times), suggester.posts_at_once):
        part = slice(start, start + suggester.posts_at_once)
        logs, right = suggester.likelihood_.logs(later.words[part]), later.tags[part][:, suggester.columns_].toarray()
        priors = prior.plain, prior.recent, prior.at(later.times[part])
        scores = [np.broadcast_to(prior.plain, logs.shape), *(logs + np.log(each) for each in priors)]
        found.append(np.column_stack([_ranks(each, right > 0) for each in scores]))
    return pd.DataFrame(np.vstack(found), later.times, METHODS)


def _ranks(scores: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Of two with one score, the more frequent comes first, as in a list of suggestions."""
    best = np.where(right, scores, -np.inf).argmax(axis=1)[:, None]
    score = np.take_along_axis(scores, best, axis=1)
    ahead = (scores > score) | ((scores == score) & (np.arange(scores.shape[1]) < best))
    return np.where(right.any(axis=1), ahead.sum(axis=1) + 1, np.inf)


def rank_scores(found: pd.DataFrame) -> pd.DataFrame:
    """Matches are percentages of the posts."""
    matches = {f"match_at_{most}": 100 * (found <= most).mean() for most in MATCHES}
    table = pd.DataFrame({"posts": len(found), **matches, "mean_reciprocal_rank": (1 / found).mean()})
    return table.round(3).rename_axis("method")
