"""The classic models of the comparison, on stemmed unigrams and bigrams."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import snowballstemmer
from scipy.special import entr
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from spacy_geosocial.situation.classifying.vocabulary import words_in

MODELS = {
    "naive-bayes": lambda: [MultinomialNB(alpha=0.3)],
    "svm": lambda: [TfidfTransformer(), LinearSVC(C=0.5, random_state=0)],
    "random-forest": lambda: [RandomForestClassifier(100, random_state=0)],
    "logistic-regression": lambda: [TfidfTransformer(), LogisticRegression(alpha=0.1, max_iter=300)],
}
_STEMMER = snowballstemmer.stemmer("english")


def classic_model(name: str, features: int | None = None) -> Pipeline:
    """It takes texts as tokens, and keeps the number of `features` with the most information gain, or all."""
    selection = [SelectKBest(information_gain, k=features)] if features else []
    return make_pipeline(CountVectorizer(analyzer=_terms, binary=True, min_df=2), *selection, *MODELS[name]())


def information_gain(present: Any, labels: np.ndarray) -> np.ndarray:
    """For each column of a sparse matrix of noughts and ones. scikit-learn's takes them one by one."""
    members = labels[:, None] == np.unique(labels)
    in_all, having = members.sum(0), present.T @ members.astype(float)

    def entropy_of(counts: np.ndarray) -> np.ndarray:
        """Times the number of texts."""
        return entr(counts).sum(-1) - entr(counts.sum(-1))

    return (entropy_of(in_all) - entropy_of(having) - entropy_of(in_all - having)) / len(labels)


def _terms(tokens: list[str]) -> list[str]:
    stems = [stem for token in tokens for stem in _stems(token)]
    return [*stems, *map(" ".join, pairwise(stems))]


@cache
def _stems(token: str) -> list[str]:
    return _STEMMER.stemWords(words_in(token))
