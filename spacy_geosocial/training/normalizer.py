"""Fits the normaliser to W-NUT 2015's training posts, and prints its error reduction in cross-validation."""

import argparse
import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from spacy_geosocial import packed
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.text.normalizing.candidates import Candidates, Pairs, Shape
from spacy_geosocial.text.normalizing.ranking import FORMAT, best_options
from spacy_geosocial.text.normalizing.surroundings import Option, Surroundings, is_marker, shape_at
from spacy_geosocial.text.normalizing.trees import as_rows
from spacy_geosocial.text.normalizing.usage import is_word, usage
from spacy_geosocial.text.segmenter import Segmenter
from spacy_geosocial.training.noise import noisy_words
from spacy_geosocial.training.unlabelled import WEB_TEXT

FOLDS = 10
DEPTH = 6
INVENTED = 1800
INVENTED_WEIGHT = 0.1
SEED = 0
_INVENTED_SHAPES = [*[Shape.LOWER] * 5, Shape.SHOUTED, Shape.USUAL_CAPITAL]
TREES = {
    "max_iter": 300,
    "learning_rate": 0.045,
    "max_leaf_nodes": 20,
    "min_samples_leaf": 5,
    "l2_regularization": 3.0,
    "max_features": 0.15,
}


class Normed(NamedTuple):
    words: list[str]
    norms: list[str]


class Doubt(NamedTuple):
    """A word that has candidates."""

    post: int
    position: int
    norms: dict[str, int]
    rows: slice


def read_posts(assets: Path) -> list[Normed]:
    content = (assets / "lexnorm2015/train_data.json").read_bytes()
    return [Normed(post["input"], [norm.lower() for norm in post["output"]]) for post in json.loads(content)]


def read_edited(assets: Path) -> Iterator[Normed]:
    """Sentences in which "ill", "cause" and "wit" are themselves."""
    for name in WEB_TEXT:
        for block in (assets / name).read_text(encoding="utf-8").split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdecimal()]
            if not any("Typo=" in row[5] or "Abbr=" in row[5] or "Style=" in row[5] for row in rows):
                yield Normed([row[1] for row in rows], [row[1].lower() for row in rows])


def read_slang(path: Path) -> dict[str, Any]:
    """Each word's norm and its sort, and those that are also words."""
    sorts = tomllib.loads(path.read_text(encoding="utf-8"))
    also_words = sorts.pop("also_words").split()
    entries = [
        (word, norm, sort) for sort, norms in sorts.items() for norm, words in norms.items() for word in words.split()
    ]
    listed = {word: norm for word, norm, _ in entries}
    return {"listed": listed, "sorts": {word: sort for word, _, sort in entries}, "also_words": also_words}


def pairs_of(posts: Sequence[Normed]) -> Pairs:
    """Joining words is not learned, since a token's norm is never empty."""
    pairs = defaultdict[str, Counter[str]](Counter)
    for post in posts:
        for index, (word, norm) in enumerate(zip(map(str.lower, post.words), post.norms, strict=True)):
            if norm and is_word(word) and not is_marker(post.words, index):
                pairs[word][norm] += 1
    return {
        word: dict(norms)
        for word, norms in pairs.items()
        if set(norms) != {word} or not usage().of(word).standing or len(word) < 5
    }


def doubts_of(
    posts: list[Normed], edited: list[Normed], listed: dict[str, str], also_words: list[str]
) -> tuple[list[Doubt], np.ndarray]:
    """A post's candidates come from the other folds' pairs, so that the trees meet words that the pairs lack."""
    doubts, rows, split = [], list[list[float]](), Segmenter(Atlas()).split
    for fold in range(FOLDS):
        candidates = Candidates(
            usage(), pairs_of([post for n, post in enumerate(posts) if n % FOLDS != fold]), listed, split
        )
        found_for = cache(candidates.of)
        for number, post in list(enumerate(posts + edited))[fold::FOLDS]:
            for index, word in enumerate(map(str.lower, post.words)):
                if not is_word(word) or (number >= len(posts) and word not in also_words):
                    continue
                shape = shape_at(post.words, index)
                if (
                    not is_marker(post.words, index)
                    and candidates.may_be_noisy(word, shape)
                    and (found := found_for(word))
                ):
                    doubts.append(Doubt(number, index, found, slice(len(rows), len(rows) + len(found))))
                    rows += candidates.features(word, shape, found)
    return doubts, as_rows(rows)


def invented_rows(edited: list[Normed], candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
    rows, right = list[list[float]](), list[bool]()
    for number, (word, norm) in enumerate(noisy_words([post.words for post in edited if post.words], INVENTED, SEED)):
        if found := candidates.of(word):
            rows += candidates.features(word, _INVENTED_SHAPES[number % len(_INVENTED_SHAPES)], found)
            right += [candidate == norm for candidate in found]
    return as_rows(rows), np.array(right)


def fit_trees(
    rows: np.ndarray, right: np.ndarray, invented: tuple[np.ndarray, np.ndarray]
) -> HistGradientBoostingClassifier:
    weights = [1.0] * len(rows) + [INVENTED_WEIGHT] * len(invented[0])
    rows, right = np.vstack([rows, invented[0]]), np.concatenate([right, invented[1]])
    return HistGradientBoostingClassifier(**TREES, max_depth=DEPTH, early_stopping=False, random_state=SEED).fit(
        rows, right, weights
    )


def tree_parts(model: HistGradientBoostingClassifier) -> dict[str, np.ndarray]:
    trees = [predictor.nodes for (predictor,) in model._predictors]
    roots, nodes = np.cumsum([0, *map(len, trees[:-1])]), np.concatenate(trees)
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, list(map(len, trees)))[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    return {
        "roots": roots.astype(np.int64),
        "feature": nodes["feature_idx"].astype(np.int64),
        "children": children.ravel().astype(np.int64),
        "threshold": nodes["num_threshold"].astype(np.float64),
        "value": nodes["value"].astype(np.float32),
    }


def fit_context(
    posts: list[Normed], doubts: list[Doubt], odds: np.ndarray, surroundings: Surroundings
) -> tuple[list[float], dict[tuple[int, int], str]]:
    """The weights of the context, and the norms that they choose."""
    options = defaultdict[int, dict[int, tuple[Option, ...]]](dict)
    for doubt in doubts:
        if best := best_options(posts[doubt.post].words[doubt.position].lower(), doubt.norms, odds[doubt.rows]):
            options[doubt.post][doubt.position] = best
    cases = [
        ((number, index), norm, row)
        for number, own in options.items()
        for index, norm, row in surroundings.rows(posts[number].words, own)
    ]
    rows, right = [row for *_, row in cases], [posts[at[0]].norms[at[1]] == norm for at, norm, _ in cases]
    model = LogisticRegression(fit_intercept=False, max_iter=300).fit(rows, right)
    scored = sorted(zip(model.decision_function(rows).tolist(), (case[:2] for case in cases), strict=True))
    return model.coef_[0].round(4).tolist(), dict(case for score, case in scored if score > 0)


def error_reduction(posts: list[Normed], chosen: dict[tuple[int, int], str]) -> float:
    cases = [
        (word.lower(), norm, chosen.get((number, index), word.lower()))
        for number, post in enumerate(posts)
        for index, (word, norm) in enumerate(zip(*post, strict=True))
    ]
    return 1 - sum(norm != given for _, norm, given in cases) / sum(word != norm for word, norm, _ in cases)


def train(assets: Path, slang: Path) -> tuple[bytes, list[Normed], dict[tuple[int, int], str]]:
    posts, edited, meta = read_posts(assets), list(read_edited(assets)), read_slang(slang)
    listed = meta["listed"]
    doubts, rows = doubts_of(posts, edited, listed, meta["also_words"])
    invented = invented_rows(edited, Candidates(usage(), pairs_of(posts), listed, Segmenter(Atlas()).split))
    everything = posts + edited
    right = np.array([norm == everything[doubt.post].norms[doubt.position] for doubt in doubts for norm in doubt.norms])
    numbers = np.array([doubt.post for doubt in doubts for _ in doubt.norms])
    # The edited text teaches only the context: the trees would learn from it that no real word is ever changed.
    in_posts, odds = numbers < len(posts), np.zeros(len(rows))
    for fold in range(FOLDS // 2):
        held = numbers % (FOLDS // 2) == fold
        odds[held] = fit_trees(rows[in_posts & ~held], right[in_posts & ~held], invented).decision_function(rows[held])
    weights, chosen = fit_context(everything, doubts, odds, Surroundings(usage(), meta["also_words"]))
    model = fit_trees(rows[in_posts], right[in_posts], invented)
    meta |= {"pairs": pairs_of(posts), "context_weights": weights}
    meta |= {"depth": DEPTH, "bias": model._baseline_prediction.item()}
    return packed.pack(*FORMAT, meta, tree_parts(model)), posts, chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("slang", type=Path, help="corpus/slang.toml")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    content, posts, chosen = train(args.assets, args.slang)
    packed.save(args.output, content)
    print(f"error reduction in cross-validation: {error_reduction(posts, chosen):.1%}")


if __name__ == "__main__":
    main()
