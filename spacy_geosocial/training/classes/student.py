"""Fits the bundled classifier to the corpora's labels, the teacher's verdicts and the invented posts."""

import argparse
from pathlib import Path

import numpy as np

import spacy_geosocial
from spacy_geosocial import packed
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.classifying.fitting import Settings, fit
from spacy_geosocial.situation.classifying.network import pack_classifier, softmax
from spacy_geosocial.text.words import words_of
from spacy_geosocial.training.classes.corpora import Classed, mask_of, read_corpora, shift_of
from spacy_geosocial.training.classes.invented import invented_posts, spliced_posts
from spacy_geosocial.training.classes.vocabulary import choose_vocabulary
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.word_classes import read_vectors

SETTINGS = Settings(rate=0.002, term_rate=0.07)
WEIGHTS = {
    "idrisi": 2.5,
    "t26": 2.0,
    "on-topic": 1.0,
    "invented": 0.7,
    "off-topic": 0.5,
    "chatter": 0.3,
    "spliced": 1.0,
}
NOT_ENGLISH_WEIGHT = 0.5
OFF_TOPIC_SHIFT = 2.0
# On events that it has not seen, the teacher is too sure, and takes useful posts for chatter.
TEACHER_TEMPERATURE = 1.4
TEACHER_SHIFT = np.array([{"not_related": -0.6, "other_useful": 0.2}.get(name, 0.0) for name in CLASSES])
TEACHER_SHARE = 0.5  # of the target, where a post has a class of its own


def targets_of(posts: list[Classed], verdicts: dict[str, np.ndarray], shift: np.ndarray) -> np.ndarray:
    """The teacher shares a post among the classes that its label allows, and softens the label."""
    corpora, allowed = np.array([post.corpus for post in posts]), mask_of(post.classes for post in posts)
    keys = [fingerprint(post.text) for post in posts]
    is_taught = np.array([key in verdicts for key in keys])
    logits = np.array([verdicts.get(key, np.zeros(len(CLASSES))) for key in keys]) / TEACHER_TEMPERATURE
    logits += shift + np.outer(corpora != "chatter", TEACHER_SHIFT)
    targets = softmax(np.where(allowed, logits, -np.inf))
    has_class = np.isin(corpora, ["idrisi", "t26"])
    targets += TEACHER_SHARE * (has_class & is_taught)[:, None] * (softmax(logits) - targets)
    untaught = np.where(has_class, NOT_ENGLISH_WEIGHT, allowed.sum(1) == 1)
    return targets * (np.array([WEIGHTS[post.corpus] for post in posts]) * np.where(is_taught, 1, untaught))[:, None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("taught", type=Path, help="what the teacher saved")
    parser.add_argument("vectors", type=Path, help="a folder with a spaCy pipeline that has vectors below it")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    real = read_corpora(args.assets, args.corpus)
    posts = [*real, *invented_posts(args.corpus), *spliced_posts(real)]
    texts = list(map(words_of, spacy_geosocial.load(enable=["geo_hashtags"]).pipe(post.text for post in posts)))
    keys, vectors, _ = read_vectors(args.vectors)
    vocabulary = choose_vocabulary(keys, vectors, zip(texts, (post.event for post in real), strict=False))
    with np.load(args.taught) as taught:
        verdicts = dict(zip(taught["posts"].tolist(), taught["logits"], strict=True))
    shift = shift_of(posts, OFF_TOPIC_SHIFT)
    targets = targets_of(posts, verdicts, shift)
    rows = np.flatnonzero(targets.any(1))
    weights = fit(vocabulary, [texts[row] for row in rows], targets[rows], SETTINGS, shift[rows])
    packed.save(args.output, pack_classifier(list(CLASSES), vocabulary, weights))
    print(f"{args.output}: {len(rows):,} posts, {len(vocabulary.keys):,} words, {args.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
