"""The neural models of the comparison. These need the `transformers` extra, and download a small encoder."""

from itertools import product

import numpy as np
import pytest

pytest.importorskip("transformers")

from spacy_geosocial.training.classes.encoder import Encoder
from spacy_geosocial.training.classes.neural import guesses_of

FRAMES = ["saw a {}", "the {} is back", "my {} again", "no {} today", "one more {}", "big {}"]
WORDS = [["dog", "cat", "horse", "goat"], ["bus", "truck", "car", "van"]]
TEXTS = [frame.format(word) for words in WORDS for word, frame in product(words, FRAMES)]
LABELS = np.repeat([0, 1], len(TEXTS) // 2)
UNSEEN = ["saw a sheep", "saw a taxi"]


@pytest.mark.parametrize("name", ["cnn", "bilstm"])
def test_a_network_learns_a_topic(name):
    train, test = ([text.split() for text in texts] for texts in (TEXTS, [*UNSEEN, ""]))
    assert guesses_of(name, train, LABELS, test)[:2].tolist() == [0, 1]


def test_the_transformer_learns_from_labels_that_allow_several_classes():
    encoder = Encoder("sentence-transformers/all-MiniLM-L6-v2", 3)
    encoder.fit(TEXTS, np.array([[True, False, False], [False, True, True]])[LABELS], epochs=5)
    assert (encoder.logits(UNSEEN).argmax(1) > 0).tolist() == [False, True]
