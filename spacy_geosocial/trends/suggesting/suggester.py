from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.trends.periods import Periods
from spacy_geosocial.trends.records import as_records
from spacy_geosocial.trends.suggesting.bayes import Likelihood
from spacy_geosocial.trends.suggesting.priors import HourlyPrior
from spacy_geosocial.trends.suggesting.tagged import Sets, Tagged, words_beside_tags
from spacy_geosocial.trends.words import hashtags_in

COLUMNS = ["post", "rank", "hashtag", "probability", "text"]
CELLS_AT_ONCE = 4_000_000  # posts times hashtags
LEAST_USES, MOST_TAGS = 3, 20_000


class HashtagSuggester(BaseEstimator):
    """It learns the hashtags that `least` posts have. `timezone` is the one whose clock their rhythms keep to."""

    def __init__(self, least: int = LEAST_USES, timezone: str | None = None) -> None:
        self.least = least
        self.timezone = timezone

    def fit(self, posts: Iterable[Any] | Tagged) -> Self:
        tagged = posts if isinstance(posts, Tagged) else Tagged.of(posts)
        uses = pd.DataFrame({"uses": -tagged.tags.sum(axis=0), "name": tagged.tag_names})
        self.columns_ = uses[-uses["uses"] >= max(self.least, 1)].sort_values(["uses", "name"]).index[:MOST_TAGS]
        if not len(self.columns_):
            raise GeosocialError(f"no hashtag is in {self.least} or more of the posts to learn from")
        tags = tagged.tags[:, self.columns_]
        self.hashtags_, self.words_ = tagged.tag_names[self.columns_], tagged.word_names
        self.likelihood_ = Likelihood(tagged.words, tags)
        self.prior_ = HourlyPrior(tags, tagged.times, Periods("hour", zone_named(self.timezone)))
        return self

    @property
    def posts_at_once(self) -> int:
        return CELLS_AT_ONCE // len(self.hashtags_)

    def suggest(self, posts: Iterable[Any] | str, most: int = 5, time: Any = None) -> pd.DataFrame:
        """For texts, posts or records. Hashtags that a post has already are not suggested.

        `time` is for those with none; by default it is the hour after the history. `post` is an id, or a text's number.
        """
        check_is_fitted(self)
        if most < 1:
            raise GeosocialError(f"the hashtags to suggest are 1 or more, not {most}")
        rest, rows = _facts([posts] if isinstance(posts, str) else posts, self._moment(time)), []
        while batch := list(islice(rest, self.posts_at_once)):
            ids, texts, times = zip(*batch, strict=True)
            prior = self.prior_.at(pd.to_datetime(list(times), utc=True))
            chances = softmax(self.likelihood_.logs(self._words(texts)) + np.log(prior), axis=1)
            for post, text, own in zip(ids, texts, chances, strict=True):
                rows += [(post, rank, *found, text) for rank, found in enumerate(self._best(own, text, most), 1)]
        return pd.DataFrame(rows, columns=COLUMNS)

    def _best(self, chances: np.ndarray, text: str, most: int) -> list[tuple[str, float]]:
        had = hashtags_in(text)
        count = min(most + len(had), len(chances))
        tags = np.sort(np.argpartition(-chances, count - 1)[:count])
        best = (
            (self.hashtags_[tag], round(chances[tag], 6)) for tag in tags[np.argsort(-chances[tags], kind="stable")]
        )
        return [pair for pair in best if pair[0] not in had][:most]

    def _words(self, texts: Iterable[str]) -> sparse.csr_array:
        sets = Sets()
        for text in texts:
            sets.add(words_beside_tags(text))
        words, names = sets.done()
        columns = self.words_.get_indexer(names)
        known = words[:, columns >= 0]
        entries = known.data, columns[columns >= 0][known.indices], known.indptr
        return sparse.csr_array(entries, shape=(words.shape[0], len(self.words_)))

    def _moment(self, time: Any) -> datetime | None:
        if time is None:
            return None
        try:
            moment = datetime.fromisoformat(time) if isinstance(time, str) else time
            return moment.replace(tzinfo=moment.tzinfo or zone_named(self.timezone))
        except ValueError, AttributeError, TypeError:
            raise GeosocialError(f"{time!r} is no time: write it as 2024-03-25T14:00") from None


def suggest_hashtags(
    history: Iterable[Any], posts: Iterable[Any] | str, most: int = 5, time: Any = None, **options: Any
) -> pd.DataFrame:
    """Learns from the `history` of posts, with the options of `HashtagSuggester`, and suggests for the `posts`."""
    return HashtagSuggester(**options).fit(history).suggest(posts, most, time)


def _facts(posts: Iterable[Any], time: datetime | None) -> Iterator[tuple[Any, str, datetime | None]]:
    for number, post in enumerate(posts, 1):
        if isinstance(post, str):
            yield number, post, time
        else:
            (record,) = as_records([post], [])
            yield record["id"], record["text"], datetime.fromisoformat(record["time"]) if record["time"] else time
