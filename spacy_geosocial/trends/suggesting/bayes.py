"""The likelihood of a post's words under each hashtag."""

import numpy as np
from scipy import sparse

MOST_SMOOTHING = 1000


class Likelihood:
    """Multinomial naive Bayes, kept sparse: a word counts only for the hashtags that it was seen with."""

    def __init__(self, words: sparse.csr_array, tags: sparse.csr_array) -> None:
        together = sparse.coo_array(words.T @ tags)
        uses = together.sum(axis=1)
        self._is_known = (uses > 0).astype(float)
        # Beside its own words, each hashtag gets as many as the average one has, drawn from the whole collection.
        smoothing = np.clip(uses.sum() / tags.shape[1], 1, MOST_SMOOTHING)
        self._for_each_word = -np.log(together.sum(axis=0) + smoothing)
        together.data = np.log1p(together.data * uses.sum() / (smoothing * uses[together.row]))
        self._weights = together.tocsr()

    def logs(self, words: sparse.csr_array) -> np.ndarray:
        """A row for each post, and a column for each hashtag."""
        return (words @ self._weights).toarray() + np.outer(words @ self._is_known, self._for_each_word)
