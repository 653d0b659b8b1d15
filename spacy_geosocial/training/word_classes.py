"""Clusters the word vectors of a spaCy pipeline into the bundled table of word classes."""

import argparse
import math
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab

from spacy_geosocial import packed
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import Role, key_of
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.word_classes import WordClass, pack_word_classes

CLUSTERS = (1500, 300, 50)
CLUSTERED_WORDS = 70_000  # the rarer ones join the nearest cluster
CAPITALS_EDGES = (-0.8, -0.3, 0.15, 0.5)  # log10 of the ratio of a word's ranks in lower case and capitalised
PLACENESS_EDGES = (0.01, 0.04, 0.12, 0.3, 0.55, 0.8, 0.95)


def read_vectors(folder: Path) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Keys, vectors and leaning to capitals, the commonest word first, which is how spaCy's tables are ordered."""
    vocab = Vocab().from_disk(next(folder.rglob("key2row")).parent)
    rows: dict[str, int] = {}
    ranks: dict[str, dict[bool, int]] = defaultdict(dict)
    for rank, (orth, row) in enumerate(vocab.vectors.key2row.items(), 1):
        word = vocab.strings[orth]
        if word.isalpha() and (key := key_of(word)):
            rows.setdefault(key, row)
            ranks[key].setdefault(word.islower(), rank)
    unlisted = 2 * len(vocab.vectors.key2row)
    leaning = [math.log10(ranks[key].get(True, unlisted) / ranks[key].get(False, unlisted)) for key in rows]
    vectors = normalize(vocab.vectors.data[list(rows.values())])
    return list(rows), normalize(vectors - vectors.mean(axis=0)), np.array(leaning)


def placeness(keys: list[str], vectors: np.ndarray, leaning: np.ndarray) -> np.ndarray:
    """Learnt from the clear cases: words that name no place, and names whose place explains their frequency."""
    clear = {}
    for number, key in enumerate(keys):
        sense, (rarity, _) = next(world().senses(key), None), english().look_up(key)
        if sense is None:
            clear[number] = False
        elif sense.role == Role.OWN and leaning[number] > 0.15 and sense.prominence + min(rarity or 7, 7) > 11.3:
            clear[number] = True
    classifier = LogisticRegression(alpha=1 / 3, max_iter=300).fit(vectors[list(clear)], list(clear.values()))
    return classifier.predict_proba(vectors)[:, 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path, help="a folder with a spaCy pipeline that has vectors below it")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    keys, vectors, leaning = read_vectors(args.pipeline)
    columns = [
        KMeans(size, init="random", n_init=1, max_iter=25, random_state=0)
        .fit(vectors[:CLUSTERED_WORDS])
        .predict(vectors)
        for size in CLUSTERS
    ]
    columns += [np.digitize(leaning, CAPITALS_EDGES), np.digitize(placeness(keys, vectors, leaning), PLACENESS_EDGES)]
    classes = dict(zip(keys, map(WordClass._make, np.transpose(columns).tolist()), strict=True))
    packed.save(args.output, pack_word_classes(classes))


if __name__ == "__main__":
    main()
