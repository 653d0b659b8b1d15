"""Scores geo_classifier class by class, counts the chatter that it passes over, and times it beside tf-idf.

python benchmarks/classes.py --labelled idrisi.jsonl corpus/classes.held-out.csv --chatter everyday.csv --timed posts/
"""

import argparse
import random
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.pipeline import make_pipeline
from spacy.language import Language

import spacy_geosocial
from spacy_geosocial.posts import read_posts
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.classifying.labelled import read_labelled

# A set that has one of these labels counts several of the classes as that one.
COARSE = {
    "affected_people": {
        "injured_dead": "affected_people",
        "missing_trapped_found": "affected_people",
        "displaced_evacuated": "affected_people",
        "urgent_needs": "donations_volunteering",
    },
    "rescue": {"missing_trapped_found": "rescue", "urgent_needs": "rescue"},
}
BINS = 10


def load() -> Language:
    return spacy_geosocial.load(enable=["geo_classifier"])


def scores_of(texts: Iterable[str]) -> np.ndarray:
    return np.array([[doc.cats[name] for name in CLASSES] for doc in load().pipe(texts)])


def score(path: Path) -> None:
    posts = read_labelled(path)
    gold = np.array([post.label for post in posts])
    labels = np.unique(gold)
    fold = next((names for label, names in COARSE.items() if label in labels), {})
    names = np.array([fold.get(name, name) for name in CLASSES])
    scores = scores_of(post.text for post in posts)
    print(f"{path.name}: the best of all ten classes is right for {np.mean(names[scores.argmax(1)] == gold):.1%}")
    print(
        "  " + ", ".join(f"{label} {np.mean(names[scores[gold == label].argmax(1)] == label):.0%}" for label in labels)
    )
    shares = scores @ (names[:, None] == labels)
    guesses, sureness = labels[shares.argmax(1)], shares.max(1) / shares.sum(1)
    gaps = np.bincount((sureness * BINS).astype(int), sureness - (guesses == gold))
    print(f"Among the set's own classes, the expected calibration error is {np.abs(gaps).sum() / len(gold):.1%}")
    print(classification_report(gold, guesses, digits=3))


def microseconds(job: Callable[[list], Iterable], inputs: list) -> float:
    began = time.process_time()
    for _ in job(inputs):
        pass
    return (time.process_time() - began) / len(inputs) * 1e6


def time_all(texts: list[str], labelled: Path) -> dict[str, float]:
    """Each on a fresh pipeline, so that no word has been met before."""
    posts = read_labelled(labelled)
    peer = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(max_iter=300))
    peer.fit([post.text for post in posts], [post.label for post in posts])
    piped, single = load(), load()
    return {
        "nlp.pipe(docs)": microseconds(piped.pipe, list(piped.tokenizer.pipe(texts))),
        "nlp(doc)": microseconds(lambda docs: map(single, docs), list(single.tokenizer.pipe(texts))),
        "nlp.pipe(texts), with the tokenizer": microseconds(load().pipe, texts),
        "tf-idf with logistic regression": microseconds(peer.predict_proba, texts),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--labelled", nargs="+", type=Path, required=True, help="the peer is fitted to the first")
    parser.add_argument("--chatter", nargs="+", type=Path, default=[], help="posts that are about no crisis")
    parser.add_argument("--timed", nargs="+", type=Path, default=[], help="posts to time it on")
    parser.add_argument("--posts", type=int, default=5000, help="the smaller size")
    args = parser.parse_args()
    for path in args.labelled:
        score(path)
    for path in args.chatter:
        best = np.array(list(CLASSES))[scores_of({post.text for post in read_posts(path)}).argmax(1)]
        calls = np.isin(best, list(COARSE["rescue"])).mean()
        print(f"{path}: of {len(best):,} posts, {np.mean(best == 'not_related'):.1%} not_related, {calls:.1%} rescue")
    distinct = sorted({post.text for path in args.timed for post in read_posts(path)})
    texts = random.Random(0).sample(distinct, min(len(distinct), 10 * args.posts))
    for sample in (texts[: args.posts], texts) if texts else ():
        print(f"{len(sample):,} posts, CPU time")
        for job, spent in time_all(sample, args.labelled[0]).items():
            print(f"  {job}: {spent:,.0f} µs a post")


if __name__ == "__main__":
    main()
