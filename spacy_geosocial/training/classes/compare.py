"""Compares models on labelled posts, by cross-validation and with whole events held out."""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold, StratifiedKFold

import spacy_geosocial
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.situation.classifying.calibration import fit_classifier
from spacy_geosocial.situation.classifying.fitting import Settings
from spacy_geosocial.situation.classifying.labelled import LabelledPost, read_labelled
from spacy_geosocial.situation.classifying.network import Network
from spacy_geosocial.text.words import words_of
from spacy_geosocial.training.classes import classic
from spacy_geosocial.training.classes.corpora import wording
from spacy_geosocial.training.corpora import fingerprint

NEURAL = ("cnn", "bilstm", "transformer")
MODELS = (*classic.MODELS, *NEURAL, "geo_classifier")


class Comparison:
    def __init__(self, posts: list[LabelledPost], args: argparse.Namespace) -> None:
        self.args = args
        self.texts = [post.text for post in posts]
        self.tokens = list(map(words_of, spacy_geosocial.load(enable=["geo_hashtags"]).pipe(self.texts)))
        self.classes, self.labels = np.unique([post.label for post in posts], return_inverse=True)
        if len(self.classes) < 2 or np.bincount(self.labels).max() < args.folds:
            raise GeosocialError(f"{args.posts} needs at least two classes, and {args.folds} distinct posts of one")
        folds = StratifiedKFold(args.folds, shuffle=True, random_state=0)
        self.splits = {f"{args.folds}-fold": list(folds.split(self.texts, self.labels))}
        events = [post.event for post in posts]
        if len(set(events)) > 1:
            groups = GroupKFold(min(args.event_folds, len(set(events))))
            self.splits["Events held out"] = list(groups.split(self.texts, self.labels, events))

    def table(self) -> Iterator[str]:
        yield f"{len(self.texts):,} distinct posts, {len(self.classes)} classes. Weighted F1 / macro F1.\n"
        if len(self.splits) == 1:
            yield f"No events are held out: that needs two or more in a column called {self.args.event_column}.\n"
        yield f"| Model | {' | '.join(self.splits)} | CPU seconds a fold |"
        yield "|---" * (len(self.splits) + 2) + "|"
        for model in self.args.models:
            began = time.process_time()
            cells = " | ".join(self._scores(model, folds) for folds in self.splits.values())
            yield f"| {model} | {cells} | {(time.process_time() - began) / sum(map(len, self.splits.values())):.1f} |"

    def _scores(self, model: str, folds: list[tuple[np.ndarray, np.ndarray]]) -> str:
        guesses = np.zeros_like(self.labels)
        for train, test in folds:
            known = np.unique(self.labels[train])
            guesses[test] = self._guesses(model, train, test) if len(known) > 1 else known[0]
        return " / ".join(f"{100 * f1_score(self.labels, guesses, average=mean):.1f}" for mean in ("weighted", "macro"))

    def _guesses(self, model: str, train: np.ndarray, test: np.ndarray) -> np.ndarray:
        seen, unseen = ([self.tokens[row] for row in rows] for rows in (train, test))
        labels = self.labels[train]
        members = labels[:, None] == np.arange(len(self.classes))
        if model in classic.MODELS:
            return classic.classic_model(model, self.args.features).fit(seen, labels).predict(unseen)
        if model == "geo_classifier":
            weights = fit_classifier(self.classes.tolist(), seen, members.astype(np.float32), Settings())
            return Network(weights).logits(unseen).argmax(1)
        from spacy_geosocial.training.classes import encoder, neural

        if model != "transformer":
            return neural.guesses_of(model, seen, labels, unseen)
        transformer = encoder.Encoder(self.args.encoder, len(self.classes), self.args.bfloat16 == "true")
        transformer.fit([wording(self.texts[row]) for row in train], members, self.args.epochs)
        return transformer.logits([wording(self.texts[row]) for row in test]).argmax(1)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, help="a file of posts, or a folder of them, with a column of classes")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=MODELS)
    parser.add_argument("--label-column", help="by default label, class or category")
    parser.add_argument("--event-column", default="event")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--event-folds", type=int, default=5, help="the number of groups that the events are put in")
    parser.add_argument(
        "--features", type=int, default=0, help="how many the classic models keep, by information gain; 0 for all"
    )
    parser.add_argument("--sample", type=int, default=0, help="use just so many posts; 0 for all")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2", help="the transformer")
    parser.add_argument("--epochs", type=int, default=3, help="the transformer's")
    parser.add_argument("--bfloat16", choices=("true", "false"), default="false")
    args = parser.parse_args(arguments)
    if min(args.folds, args.event_folds) < 2 or min(args.features, args.sample) < 0 or args.epochs < 1:
        parser.error("folds must be 2 or more, --epochs 1 or more, and --features and --sample 0 or more")
    if set(args.models) & set(NEURAL) and not find_spec("transformers"):
        parser.error(f'{", ".join(NEURAL)} need `pip install "spacy-geosocial[transformers]"`; or choose --models')
    try:
        # A repost in another fold would be a free answer.
        read = read_labelled(args.posts, args.label_column, args.event_column)
        posts = list({fingerprint(post.text): post for post in read}.values())
        for line in Comparison(
            random.Random(0).sample(posts, min(args.sample or len(posts), len(posts))), args
        ).table():
            print(line, flush=True)
    except GeosocialError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
