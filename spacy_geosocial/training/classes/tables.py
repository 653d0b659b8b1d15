"""Writes IDRISI's and CrisisLexT26's English posts as tables of text, label and event, for the comparison."""

import argparse
import csv
from pathlib import Path

from spacy_geosocial.training.classes.corpora import CRISISLEX, is_english, read_corpora


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("output", type=Path, help="a folder")
    args = parser.parse_args()
    posts = read_corpora(args.assets, args.corpus)
    coarse = {classes: name for name, classes in CRISISLEX.items() if len(classes) > 1}
    args.output.mkdir(parents=True, exist_ok=True)
    for corpus in ("idrisi", "t26"):
        own = (post for post in posts if post.corpus == corpus and is_english(post))
        rows = [(post.text, coarse.get(post.classes, post.classes[0]), post.event) for post in own]
        with (args.output / f"{corpus}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label", "event"), *rows])


if __name__ == "__main__":
    main()
