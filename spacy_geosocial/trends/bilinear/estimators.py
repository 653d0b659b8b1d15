"""LEN, BEN, BGL and BGGR, as scikit-learn regressors."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.bilinear.fitting import ALPHAS, Settings, fit_outputs
from spacy_geosocial.trends.bilinear.penalty import Groups
from spacy_geosocial.trends.bilinear.tensor import Tensor, flattened

Labels = Sequence[Hashable] | None
_ARRAYS = {"accept_sparse": "csr", "dtype": (np.float64, np.float32)}


class BilinearModel(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """y = u X w + b for each output, where X is a period's matrix of authors by words.

    `X` is a sparse matrix for each period, an array of periods by authors by words, or a matrix with a row for each
    period in which `n_authors` blocks of words follow one another. Periods are in the order of time.

    `alpha` is about the correlation with an output that a word or an author needs to get a weight. With None it is
    chosen on the last quarter of the periods, and is infinite if no model beats their mean there.

    After `fit` there are `author_weights_`, `word_weights_`, `intercept_`, `alpha_`, `n_iter_` and `held_out_error_`,
    the mean squared error on that quarter. Each has a row for each output, where `y` has columns.
    """

    _weighs_authors = True
    _joins_outputs = False

    def __init__(
        self,
        alpha: float | None = None,
        *,
        l1_ratio: float = 0.9,
        n_authors: int | None = None,
        max_iter: int = 10,
        tol: float = 1e-4,
    ) -> None:
        self.alpha = alpha
        self.l1_ratio = l1_ratio
        self.n_authors = n_authors
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        rows, authors = flattened(X)
        rows, y = validate_data(self, rows, y, multi_output=True, y_numeric=True, **_ARRAYS)
        if self.n_authors is not None:
            check_scalar(self.n_authors, "n_authors", Integral, min_val=1)
        tensor = _tensor(rows, authors, self.n_authors or authors or 1)
        outputs = y.reshape(len(y), -1).astype(float)
        settings = self._settings(tensor, outputs.shape[1])
        count = outputs.shape[1]
        parts = [list(range(count))] if self._joins_outputs else [[output] for output in range(count)]
        fits = [
            fit_outputs(tensor, outputs[:, part], replace(settings, allowed=settings.allowed[part])) for part in parts
        ]
        rows_kept = slice(None) if y.ndim > 1 else 0
        self.author_weights_ = np.vstack([fit.authors for fit in fits])[rows_kept]
        self.word_weights_ = np.vstack([fit.words for fit in fits])[rows_kept]
        self.intercept_ = np.hstack([fit.intercepts for fit in fits])[rows_kept]
        self.alpha_ = np.array([fit.alpha for fit in fits for _ in fit.words])[rows_kept]
        self.held_out_error_ = np.hstack([np.asarray(fit.held_out) for fit in fits])[rows_kept]
        self.n_iter_ = np.array([fit.rounds for fit in fits for _ in fit.words])[rows_kept]
        return self

    def predict(self, X: Any) -> np.ndarray:
        estimates = self._like_training(X).products(*self._weights()) + self.intercept_
        return estimates if self.word_weights_.ndim > 1 else estimates[:, 0]

    def influences(self, X: Any) -> tuple[np.ndarray, np.ndarray]:
        """For the authors and for the words: the standard deviation of what each adds to the estimates for `X`.

        Each has its weight's sign and shape. Unlike weights, they compare a rare word with a common one.
        """
        tensor, (authors, words) = self._like_training(X), self._weights()
        found = []
        for own, others, side in ((authors, words, tensor.by_word), (words, authors, tensor.by_author)):
            matrices = [side.summed(weights) for weights in others]
            variances = [matrix.power(2).mean(axis=0) - matrix.mean(axis=0) ** 2 for matrix in matrices]
            found.append(own * np.sqrt(np.maximum(variances, 0)))
        return found[0].reshape(self.author_weights_.shape), found[1].reshape(self.word_weights_.shape)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.three_d_array = True
        return tags

    def _weights(self) -> tuple[np.ndarray, np.ndarray]:
        return np.atleast_2d(self.author_weights_), np.atleast_2d(self.word_weights_)

    def _like_training(self, X: Any) -> Tensor:
        check_is_fitted(self)
        rows, authors = flattened(X)
        return _tensor(validate_data(self, rows, reset=False, **_ARRAYS), authors, self.author_weights_.shape[-1])

    def _settings(self, tensor: Tensor, outputs: int) -> Settings:
        if self.alpha is not None:
            check_scalar(self.alpha, "alpha", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.l1_ratio, "l1_ratio", Real, min_val=0, max_val=1, include_boundaries="right")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        check_scalar(self.tol, "tol", Real, min_val=0, include_boundaries="neither")
        alphas = ALPHAS if self.alpha is None else [self.alpha]
        everyone = np.ones((outputs, tensor.authors), bool)
        return Settings(alphas, self.l1_ratio, self.max_iter, self.tol, everyone, self._weighs_authors)


class LEN(BilinearModel):
    """The linear elastic net: every author weighs 1, and each output has its own words."""

    _weighs_authors = False


class BEN(BilinearModel):
    """The bilinear elastic net: each output has its own authors and words."""


class BGL(BilinearModel):
    """The bilinear group lasso: the outputs share their authors and words, and each weighs them in its own way."""

    _joins_outputs = True


class BGGR(BGL):
    """BGL, which also takes or drops whole groups, such as the authors of a region.

    `author_groups` and `word_groups` have a label for each author and word, with None for one that stands alone.
    `group_ratio` is the groups' share of the lasso. `output_groups` has, for each output, the label of the only
    authors who may explain it, or None for all.
    """

    def __init__(
        self,
        alpha: float | None = None,
        *,
        author_groups: Labels = None,
        word_groups: Labels = None,
        output_groups: Labels = None,
        group_ratio: float = 0.3,
        l1_ratio: float = 0.9,
        n_authors: int | None = None,
        max_iter: int = 10,
        tol: float = 1e-4,
    ) -> None:
        super().__init__(alpha, l1_ratio=l1_ratio, n_authors=n_authors, max_iter=max_iter, tol=tol)
        self.author_groups = author_groups
        self.word_groups = word_groups
        self.output_groups = output_groups
        self.group_ratio = group_ratio

    def _settings(self, tensor: Tensor, outputs: int) -> Settings:
        check_scalar(self.group_ratio, "group_ratio", Real, min_val=0, max_val=1)
        settings = super()._settings(tensor, outputs)
        authors = _labels(self.author_groups, tensor.authors, "author")
        for allowed, label in zip(settings.allowed, _labels(self.output_groups, outputs, "output"), strict=True):
            if not pd.isna(label):
                allowed &= (authors == label).to_numpy()
                if not allowed.any():
                    raise GeosocialError(f"an output belongs to the group {label!r}, which has no authors")
        words = _labels(self.word_groups, tensor.words, "word")
        return replace(settings, author_groups=self._groups(authors), word_groups=self._groups(words))

    def _groups(self, labels: pd.Series) -> Groups | None:
        numbers, named = pd.factorize(labels)
        alone = numbers < 0
        numbers[alone] = len(named) + np.arange(alone.sum())
        return Groups(numbers, self.group_ratio, np.bincount(numbers)) if len(named) else None


def _labels(labels: Labels, count: int, kind: str) -> pd.Series:
    if labels is not None and len(labels) != count:
        raise GeosocialError(f"{kind}_groups has {len(labels):,} labels, and there are {count:,} {kind}s")
    return pd.Series([None] * count if labels is None else list(labels), dtype=object)


def _tensor(rows: Any, shown: int | None, expected: int) -> Tensor:
    if shown not in (None, expected):
        raise GeosocialError(f"X has {shown:,} authors, and the model has {expected:,}")
    return Tensor(rows, expected)
