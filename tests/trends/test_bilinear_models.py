import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import ElasticNet
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.utils.estimator_checks import check_estimator

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends import BEN, BGGR, BGL, LEN

AUTHORS, WORDS = [3, 17, 30], [5, 21, 44]


def planted(outputs=1, periods=160, authors=AUTHORS, seed=0):
    """All 40 authors use all 60 words, and only three authors' use of three words counts."""
    random = np.random.default_rng(seed)
    X = random.poisson(0.15, (periods, 40, 60)).astype(float)
    u, w = np.zeros((outputs, 40)), np.zeros((outputs, 60))
    u[:, authors] = random.uniform(0.8, 1.2, (outputs, len(authors)))
    w[:, WORDS] = random.uniform(0.8, 1.2, (outputs, 3)) * [1, -1, 1]
    return X, 50 + np.einsum("ta,paw,tw->pt", u, X, w) + random.normal(0, 0.3, (periods, outputs))


def heaviest(weights):
    return sorted(np.argsort(-np.abs(weights))[:3])


def test_ben_recovers_planted_authors_and_words_that_the_crowd_hides_from_len():
    X, y = planted()
    model = BEN().fit(X[:120], y[:120, 0])
    assert heaviest(model.author_weights_) == AUTHORS
    assert heaviest(model.word_weights_) == WORDS
    assert np.sign(model.word_weights_[WORDS]).tolist() == [1, -1, 1]
    assert np.count_nonzero(model.author_weights_) < 20
    assert model.score(X[120:], y[120:, 0]) > 0.85
    assert LEN().fit(X[:120], y[:120, 0]).score(X[120:], y[120:, 0]) < 0.3


def test_bgl_gives_its_outputs_the_same_authors_and_words():
    X, y = planted(outputs=3)
    model = BGL().fit(X[:120], y[:120])
    for weights, members in ((model.author_weights_, AUTHORS), (model.word_weights_, WORDS)):
        assert [heaviest(row) for row in weights] == [members] * 3
        assert ((weights != 0) == (weights[0] != 0)).all()
    assert model.score(X[120:], y[120:]) > 0.85


def test_bggr_keeps_the_planted_group_and_drops_the_others_whole():
    groups = np.repeat(list("abcdefghij"), 4)
    X, y = planted(outputs=2, authors=[8, 9, 10, 11])
    model = BGGR(0.15, author_groups=groups, group_ratio=0.8).fit(X, y)
    assert np.flatnonzero(model.author_weights_.any(axis=0)).tolist() == [8, 9, 10, 11]
    assert heaviest(model.word_weights_[0]) == WORDS


def test_a_group_of_words_brings_in_its_weak_member():
    random = np.random.default_rng(0)
    X = random.normal(size=(200, 1, 20))
    y = X[:, 0, :3] @ [1, 1, 0.15]
    assert BGL(0.25).fit(X, y).word_weights_.nonzero()[0].tolist() == [0, 1]
    grouped = BGGR(0.25, word_groups=["flu"] * 3 + [None] * 17, group_ratio=1).fit(X, y)
    assert grouped.word_weights_.nonzero()[0].tolist() == [0, 1, 2]


def test_an_output_of_a_group_is_explained_by_that_group_alone():
    X, y = planted(outputs=2)
    model = BGGR(0.1, author_groups=["north"] * 20 + ["south"] * 20, output_groups=["north", "south"]).fit(X, y)
    assert model.author_weights_[0, [3, 17]].all() and model.author_weights_[1, 30]
    assert not model.author_weights_[0, 20:].any() and not model.author_weights_[1, :20].any()


def test_len_solves_the_elastic_net_as_scikit_learn_does():
    random = np.random.default_rng(1)
    X = random.normal(size=(80, 30))
    y = X[:, :4] @ [2, -1, 1, 0.5] + random.normal(size=80)
    scale = np.sqrt(X.var(axis=0) + np.median(X.var(axis=0)))
    peer = ElasticNet(0.05, l1_ratio=0.7, tol=1e-10).fit(X / scale, y / y.std())
    model = LEN(0.05, l1_ratio=0.7, tol=1e-8).fit(X, y)
    assert model.word_weights_ == pytest.approx(peer.coef_ / scale * y.std(), abs=1e-5)


def test_every_form_of_input_gives_u_x_w_plus_b():
    X, y = planted(periods=80)
    model = BEN(0.1).fit(X, y[:, 0])
    expected = model.author_weights_ @ X @ model.word_weights_ + model.intercept_
    assert expected.std() > 0.5
    for form in (X, list(map(sparse.csr_matrix, X)), sparse.coo_array(X), sparse.csr_array(X.reshape(80, -1))):
        assert BEN(0.1, n_authors=40).fit(form, y[:, 0]).predict(form) == pytest.approx(expected)
    assert pickle.loads(pickle.dumps(model)).predict(X) == pytest.approx(expected)


def test_the_units_of_the_data_change_nothing():
    X, y = planted(periods=80)
    rescaled = BEN(0.1).fit(X * 1e-6, y * 1e9).predict(X * 1e-6)
    assert rescaled / 1e9 == pytest.approx(BEN(0.1).fit(X, y).predict(X))


def test_noise_seldom_gets_any_weight():
    X = planted(periods=100)[0][:, :10, :20]
    models = [BEN().fit(X, noise) for noise in np.random.default_rng(1).normal(size=(10, 100))]
    assert sum(model.word_weights_.any() for model in models) <= 2


def test_a_constant_series_is_its_own_estimate():
    X, _ = planted(periods=30)
    model = BEN().fit(X, np.full(30, 0.1))
    assert not model.word_weights_.any() and not model.author_weights_.any()
    assert model.predict(X) == pytest.approx(0.1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [LEN(0.05), BEN(0.05), BGGR(0.05)], ids=repr)
def test_scikit_learn_accepts_them(model):
    statuses = [result["status"] for result in check_estimator(model)]
    assert statuses.count("passed") > 40


def test_a_grid_search_finds_the_better_penalty():
    X, y = planted()
    search = GridSearchCV(BEN(n_authors=40), {"alpha": [5, 0.1]}, cv=TimeSeriesSplit(2))
    assert search.fit(sparse.csr_array(X.reshape(len(X), -1)), y[:, 0]).best_params_ == {"alpha": 0.1}


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (BEN(n_authors=4), np.ones((5, 6)), "6 columns, which 4 authors cannot share"),
        (BEN(n_authors=3), np.ones((5, 2, 3)), "X has 2 authors, and the model has 3"),
        (BEN(), [sparse.eye_array(size) for size in range(1, 6)], "must have the same shape"),
        (BGGR(author_groups=["a"]), np.ones((5, 2, 3)), "author_groups has 1 labels, and there are 2 authors"),
        (BGGR(author_groups=["a", "b"], output_groups=["c"]), np.ones((5, 2, 3)), "'c', which has no authors"),
    ],
)
def test_shapes_that_do_not_fit_are_named(model, X, message):
    with pytest.raises(GeosocialError, match=message):
        model.fit(X, np.arange(5))
