"""Compiles the table of meanings from a sentence encoder and from the word vectors of a spaCy pipeline.

The encoder takes words of like spelling for alike, and the vectors words of like use. They agree on like meaning.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from spacy.util import minibatch

from spacy_geosocial import packed
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.meanings import pack_meanings
from spacy_geosocial.text.tagging.lemmas import lemma_by_rule
from spacy_geosocial.training.word_classes import read_vectors

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = 20_000
DIMENSIONS = 128


def encoded(words: list[str]) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    sums = []
    with torch.inference_mode():
        for batch in minibatch(words, 256):
            inputs = tokenizer(batch, padding=True, return_tensors="pt")
            sums.append((model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1).numpy())
    vectors = normalize(np.concatenate(sums))
    return normalize(vectors - vectors.mean(axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path, help="a folder with a spaCy pipeline that has vectors below it")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    keys, vectors, leaning = read_vectors(args.pipeline)
    # Content words are looked up by their lemmas, so plurals and past tenses are of no use.
    rows = [
        row
        for row, key in enumerate(keys)
        if leaning[row] < 0.5
        and english().look_up(key)[1]
        and not lemma_by_rule(key, "NOUN")
        and not (key.endswith("ed") and lemma_by_rule(key, "VERB"))
    ][:WORDS]
    words = [keys[row] for row in rows]
    both = np.hstack([encoded(words), normalize(vectors[rows] - vectors[rows].mean(axis=0))])
    reduced = normalize(PCA(DIMENSIONS, random_state=0).fit_transform(both))
    packed.save(args.output, pack_meanings(words, reduced))


if __name__ == "__main__":
    main()
