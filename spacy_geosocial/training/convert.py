"""Makes the recogniser's train and dev sets from the public corpora and our grammar."""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import DocBin

import spacy_geosocial
from spacy_geosocial.training.corpora import fingerprint, read_columns, read_idrisi
from spacy_geosocial.training.generate import Generator
from spacy_geosocial.training.labelled import Labelled
from spacy_geosocial.training.relabel import relabel

IDRISI = "idrisi-re/gold-random-json/*/train.jsonl"
TRAIN = ("wnut17/wnut17train.conll", "btc/btc.train", "tweebank-ner/train.bio")
DEV = ("wnut17/emerging.dev.conll", "btc/btc.dev", "tweebank-ner/dev.bio")
GENERATED_POSTS = 10_000
GENERATED_TO_FINISH = 2500
SWAPPED_SHARE = 0.5
SEED = 0


def without(posts: Iterable[Labelled], banned: set[str]) -> list[Labelled]:
    """One of each wording, less the banned ones."""
    distinct = {fingerprint(post.text): post for post in posts}
    return [post for key, post in distinct.items() if key not in banned]


def banned_posts(assets: Path, corpus: Path) -> set[str]:
    """The fingerprints of the test sets' posts and of the dev set's."""
    dev = (fingerprint(post.text) for name in DEV for post in read_columns(assets / name))
    return {*(corpus / "held_out.txt").read_text(encoding="utf-8").split(), *dev}


def enlarged(posts: list[Labelled], corpus: Path) -> list[Labelled]:
    generator, chance = Generator(corpus, SEED), random.Random(SEED)
    swapped = [generator.with_other_names(post) for post in posts if post.places and chance.random() < SWAPPED_SHARE]
    return [*posts, *swapped, *(generator.post() for _ in range(GENERATED_POSTS))]


def write(path: Path, posts: list[Labelled], nlp: Language) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(attrs=["ORTH"], docs=(post.to_doc(nlp) for post in posts)).to_disk(path)
    print(f"{path}: {len(posts):,} posts, {sum(len(post.places) for post in posts):,} places")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nlp = spacy_geosocial.load()
    dev = without((post for name in DEV for post in read_columns(args.assets / name)), set())
    read = [post for name in TRAIN for post in read_columns(args.assets / name)]
    read += [post for path in sorted(args.assets.glob(IDRISI)) for post in read_idrisi(path)]
    train = without(read, banned_posts(args.assets, args.corpus))
    print(f"{len(read):,} posts read, {len(read) - len(train):,} dropped as repeats or as posts of a test set")
    relabelled = relabel(train + dev, nlp)
    write(args.output / "train" / "corpora.spacy", enlarged(relabelled[: len(train)], args.corpus), nlp)
    # The transformer ends on the corpora's own verdicts, with enough invented posts to keep what those taught.
    generator = Generator(args.corpus, SEED + 1)
    invented = [generator.post() for _ in range(GENERATED_TO_FINISH)]
    write(args.output / "finish.spacy", relabel(train, nlp, complete_text=False) + invented, nlp)
    write(args.output / "dev.spacy", relabelled[len(train) :], nlp)


if __name__ == "__main__":
    main()
