"""Homes by what users write: word-centric, and location-centric."""

import warnings
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax, xlogy
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from spacy_geosocial.users.beliefs import Beliefs, chunks, stacked
from spacy_geosocial.users.cells import Cells
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.profiles.locator import PriorLocator
from spacy_geosocial.users.towns import NO_TOWN, towns
from spacy_geosocial.users.user import TooLittleEvidence

MOST_WRITERS = 20_000  # that a model is fitted on
MOST_WORDS = 30_000
LEAST_USERS = 2  # of a word


class PlaceNameLocator(PriorLocator):
    """By the places that a user names."""

    kinds = ("named places",)

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        return crowd.named.beliefs(self.prior_, rows)


class WordLocator(Locator):
    """A model from words to cells, fitted on the users who have both texts and a known home."""

    kinds = ("text",)
    cells: int | None
    random_state: int | None

    def fit_words(self, used: csr_array, cells: np.ndarray) -> None:
        """`used` has a 1 for each word that a user has used: one who repeats a word is still one witness."""
        raise NotImplementedError

    def chances(self, used: csr_array) -> np.ndarray:
        raise NotImplementedError

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        writers = np.flatnonzero((known != NO_TOWN) & (np.diff(crowd.words.indptr) > 0))
        writers = np.sort(np.random.default_rng(self.random_state).permutation(writers)[:MOST_WRITERS])
        users = np.bincount(crowd.words[writers].indices, minlength=crowd.words.shape[1])
        commonest = np.argsort(-users, kind="stable")[:MOST_WORDS]
        self.columns_ = np.sort(commonest[users[commonest] >= LEAST_USERS])
        if not len(self.columns_) or len(set(towns().lead[known[writers]].tolist())) < 2:
            raise TooLittleEvidence(
                f"a model of words needs users with texts, shared words and known homes in two places or more; "
                f"{len(writers):,} users have both texts and a known home"
            )
        self.cells_ = Cells(known[writers], self.cells and max(self.cells, 2), self.random_state)
        self.fit_words(self._used(crowd, writers), self.cells_.of_home)
        return self

    def _used(self, crowd: Crowd, rows: np.ndarray) -> csr_array:
        return csr_array(crowd.words[rows][:, self.columns_] > 0, dtype=np.float32)

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        parts = []
        for chunk in chunks(len(rows)):
            used = self._used(crowd, rows[chunk])
            chances, has_words = np.zeros((used.shape[0], self.cells_.size)), np.diff(used.indptr) > 0
            if has_words.any():
                chances[has_words] = self.chances(used[has_words])
            parts.append(self.cells_.beliefs(chances))
        return stacked(parts)


def _by_cell(used: csr_array, cells: np.ndarray) -> np.ndarray:
    """The users of each word in each cell."""
    return used.T @ np.eye(cells.max() + 1, dtype=np.float32)[cells]


class LocalWordLocator(WordLocator):
    """Each local word that a user has used votes for where its users live, after Cheng, Caverlee and Lee.

    A word is local if that is `locality` nats from where all live, beyond what chance gives so few users.
    """

    def __init__(self, locality: float = 0.3, cells: int | None = None, random_state: int | None = 0) -> None:
        self.locality, self.cells, self.random_state = locality, cells, random_state

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        super().learn(crowd, known)
        words = list(crowd.vocabulary)
        most_local = np.argsort(-self.weights_, kind="stable")[: np.count_nonzero(self.weights_)]
        self.local_words_ = [words[column] for column in self.columns_[most_local]]
        return self

    def fit_words(self, used: csr_array, cells: np.ndarray) -> None:
        counts = _by_cell(used, cells)
        users, overall = counts.sum(axis=1, keepdims=True), counts.sum(axis=0) / counts.sum() + 1e-9
        self.spreads_ = counts / users
        divergence = xlogy(self.spreads_, self.spreads_ / overall).sum(axis=1)
        excess = divergence - np.log1p((len(overall) - 1) / users[:, 0]) * 0.85
        self.weights_ = np.where(excess > self.locality, excess * np.log(users[:, 0]), 0)

    def chances(self, used: csr_array) -> np.ndarray:
        votes = used @ (self.spreads_ * self.weights_[:, None])
        return votes / (votes.sum(axis=1, keepdims=True) + 1)


class LanguageModelLocator(WordLocator):
    """A unigram model for each cell, drawn towards that of all cells by `smoothing` times a mean cell's words."""

    def __init__(self, smoothing: float = 3.0, cells: int | None = None, random_state: int | None = 0) -> None:
        self.smoothing, self.cells, self.random_state = smoothing, cells, random_state

    def fit_words(self, used: csr_array, cells: np.ndarray) -> None:
        counts = _by_cell(used, cells)
        smoothed = counts + self.smoothing * counts.mean(axis=1, keepdims=True)
        self.log_chances_ = np.log(smoothed / smoothed.sum(axis=0))
        self.log_prior_ = np.log(np.bincount(cells))

    def chances(self, used: csr_array) -> np.ndarray:
        # Words are far from independent: a hundred say about as much as ten would.
        return softmax(used @ self.log_chances_ / np.sqrt(used.sum(axis=1))[:, None] * 3 + self.log_prior_, axis=1)


class TfidfLocator(WordLocator):
    """Logistic regression from tf-idf to cells. A larger `alpha` regularises more."""

    def __init__(self, alpha: float = 0.05, cells: int | None = None, random_state: int | None = 0) -> None:
        self.alpha, self.cells, self.random_state = alpha, cells, random_state

    def fit_words(self, used: csr_array, cells: np.ndarray) -> None:
        self.weighting_ = TfidfTransformer().fit(used)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # more steps cost time, and gain nothing
            warnings.filterwarnings("ignore", "The number of unique classes")  # as few homes have
            self.classifier_ = LogisticRegression(alpha=self.alpha, max_iter=30).fit(
                self.weighting_.transform(used), cells
            )

    def chances(self, used: csr_array) -> np.ndarray:
        return self.classifier_.predict_proba(self.weighting_.transform(used))
