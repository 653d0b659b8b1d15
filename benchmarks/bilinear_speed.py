"""Time and memory of a bilinear fit to invented posts, with the search for its penalty.

    python benchmarks/bilinear_speed.py [--methods BEN BGL] [--posts 2000]

Authors and words are drawn by Zipf's law. Ten authors of middling activity each use ten words at rates that change
from period to period, and those uses, with noise, make the series.
"""

import argparse
import resource
import time

import numpy as np
from scipy import sparse

from spacy_geosocial.trends.bilinear import BEN, BGGR, BGL, LEN

AUTHORS, WORDS, PERIODS, WORDS_IN_A_POST, UNSEEN = 10_000, 20_000, 500, 10, 50
PLANTED_AUTHORS, PLANTED_WORDS = np.arange(100, 1100, 100), np.arange(200, 2200, 200)
MODELS = {
    "LEN": (LEN(), 1),
    "BEN": (BEN(), 1),
    "BGL": (BGL(), 3),
    "BGGR": (BGGR(author_groups=np.arange(AUTHORS) // 200), 3),
}


def zipf(random, size, draws):
    chances = 1 / (np.arange(size) + 10)
    return random.choice(size, draws, p=chances / chances.sum())


def invented(posts):
    random = np.random.default_rng(0)
    planted = (PLANTED_AUTHORS[:, None] * WORDS + PLANTED_WORDS).ravel()
    rows, uses = [], []
    for _ in range(PERIODS + UNSEEN):
        authors = zipf(random, AUTHORS, posts).repeat(WORDS_IN_A_POST)
        crowd = authors * WORDS + zipf(random, WORDS, len(authors))
        columns = np.concatenate([crowd, planted.repeat(random.poisson(0.5, len(planted)))]).astype(np.int32)
        uses.append((columns[np.isin(columns, planted, kind="sort"), None] == planted).sum(axis=0))
        shares = np.full(len(columns), 1 / posts)
        rows.append(sparse.csr_array((shares, (np.zeros_like(columns), columns)), (1, AUTHORS * WORDS)))
    weights = [np.kron(random.uniform(0.5, 1.5, 10), random.choice([-1, 1], 10)) for _ in range(3)]
    y = uses @ np.transpose(weights)
    return sparse.vstack(rows, "csr"), y / y.std(axis=0) + 0.3 * random.normal(size=y.shape)


def found(influences, planted):
    heaviest = np.argsort(-np.abs(influences).sum(axis=0))[: len(planted)]
    return np.isin(heaviest, planted).sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--posts", type=int, default=2000, help="in each period")
    args = parser.parse_args()
    X, y = invented(args.posts)
    X, unseen = X[:PERIODS], X[PERIODS:]
    print(f"{AUTHORS:,} authors, {WORDS:,} words, {PERIODS} periods, {X.nnz:,} entries")
    for name in args.methods:
        model, outputs = MODELS[name]
        start = time.process_time()
        model.set_params(n_authors=AUTHORS).fit(X, y[:PERIODS, :outputs])
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        authors, words = map(found, model.influences(X), (PLANTED_AUTHORS, PLANTED_WORDS), strict=True)
        r2 = model.score(unseen, y[PERIODS:, :outputs])
        print(
            f"{name}, {outputs} series: {seconds:.1f} s of CPU, at most {peak:,.0f} MB so far; planted among the ten "
            f"of most influence: {authors} authors, {words} words; R² {r2:.2f} later on"
        )


if __name__ == "__main__":
    main()
