"""Our NumPy scoring against brute force, and against CRFsuite itself."""

import itertools

import numpy as np
import pytest
import sklearn_crfsuite
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial.crf.adapting import Design, Lesson, best_changes, changed
from spacy_geosocial.crf.features import Batch, Templates, code, lay_out
from spacy_geosocial.crf.model import FORMAT, Model
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.spans import LABELS, probable_spans, to_labels
from spacy_geosocial.crf.training import fit
from spacy_geosocial.packed import Packed


@given(st.integers(0, 10_000), st.lists(st.integers(0, 4), min_size=1, max_size=3))
def test_span_probabilities_are_those_of_all_paths_summed(seed, lengths):
    random = np.random.default_rng(seed)
    words, bounds = lay_out([["x"] * length for length in lengths])
    scores, transitions = random.normal(0, 3, (len(words), 5)), random.normal(0, 2, (5, 5))
    posterior = Posterior(scores, transitions, bounds)
    found = {(start, end): probability for start, end, probability in probable_spans(posterior, 0.51)}
    expected = {}
    for first, last in bounds:
        paths = list(itertools.product(range(5), repeat=last - first))
        weights = np.exp(
            [scores[range(first, last), path].sum() + transitions[path[:-1], path[1:]].sum() for path in paths]
        )
        for start, end in itertools.combinations(range(last - first + 1), 2):
            wanted = tuple(map(LABELS.index, to_labels(end - start, [(0, end - start)])))
            probability = weights[[path[start:end] == wanted for path in paths]].sum() / weights.sum()
            if probability >= 0.51:
                expected[first + start, first + end] = probability
    assert found == pytest.approx(expected, abs=1e-4)


def test_stored_weights_give_crfsuites_marginals(monkeypatch):
    def describe(word):
        return [f"ends {word[-1:]}"], [f"is {word}"], [f"size {len(word)}"]

    texts = [text.split() for text in ("go to Port Elm now", "in Oak", "Oak is a tree", "at Big Old Bay", "né: 雨 x")]
    answers = [
        to_labels(len(text), spans) for text, spans in zip(texts, ([(2, 4)], [(1, 2)], [], [(1, 4)], []), strict=True)
    ]
    words, bounds = lay_out(texts)
    codes = np.array([[code(str(word.istitle())) for word in words]], np.uint64)
    batch = Batch(words, Templates(["title"], ["title-1 title", "title+3"]).apply(codes), bounds, codes)
    theirs = []

    class Watched(sklearn_crfsuite.CRF):
        def fit(self, features, labels):
            features = list(features)
            theirs.extend(super().fit(features, labels).predict_marginals(features))

    monkeypatch.setattr(sklearn_crfsuite, "CRF", Watched)
    model = Model(Packed(fit([batch], answers, LABELS, describe, {"c2": 0.1}), *FORMAT), describe)
    ours = Posterior(model.scores(batch), model.transitions, bounds).marginals
    for (start, end), text in zip(bounds, theirs, strict=True):
        assert ours[start:end] == pytest.approx(
            np.array([[token[label] for label in LABELS] for token in text]), abs=1e-4
        )


def test_adapted_weights_are_stored_as_fitted_and_no_nudge_improves_them():
    def describe(word):
        return [f"own {word}"], [f"near {len(word)}"], [f"far {word[:1]}"]

    def batch_of(texts):
        words, bounds = lay_out(texts)
        codes = np.array([list(map(code, words))], np.uint64)
        return Batch(words, Templates(["word"], ["word-1 word"]).apply(codes), bounds, codes)

    first = fit([batch_of([["in", "Oslo", "now"]])], [["O", "U", "O"]], LABELS, describe, {"c2": 0.1})
    model, batch = Model(Packed(first, *FORMAT), describe), batch_of([["in", "New", "Ross"], ["Oslo"]])
    paths = [tuple(map(LABELS.index, labels)) for labels in ("OBL", "O")]
    targets, design = np.zeros((len(batch.words), 5)), Design(batch, describe)
    for (start, end), path in zip(batch.bounds, paths, strict=True):
        targets[range(start, end), path] = 1
    changes = best_changes(
        design,
        Lesson(batch, model.scores(batch), model.transitions, targets, targets.sum(1)),
        np.full(design.size, 0.5),
    )

    def loss(changes):
        scores, total = model.scores(batch) + design.scores(changes), 0.5 * (changes**2).sum()
        for (start, end), right in zip(batch.bounds, paths, strict=True):
            weights = {
                path: scores[range(start, end), path].sum() + model.transitions[path[:-1], path[1:]].sum()
                for path in itertools.product(range(5), repeat=end - start)
            }
            total += np.logaddexp.reduce(list(weights.values())) - weights[right]
        return total

    nudges = np.random.default_rng(0).normal(0, 0.003, (10, *changes.shape))
    assert loss(changes) < min(loss(changes + nudge) for nudge in nudges) < loss(0 * changes)
    adapted, inside = Model(Packed(changed(model, design, changes), *FORMAT), describe), targets.any(axis=1)
    assert adapted.scores(batch)[inside] == pytest.approx(
        (model.scores(batch) + design.scores(changes))[inside], abs=0.01
    )
