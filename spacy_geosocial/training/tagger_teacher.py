"""Model labels for the tagger: a large pipeline's Penn Treebank tags for a sample of posts."""

import argparse
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Token

import spacy_geosocial
from spacy_geosocial.posts import read_posts
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.training.convert import banned_posts
from spacy_geosocial.training.corpora import fingerprint, read_columns
from spacy_geosocial.training.unlabelled import LEAST_ENGLISH, TWEET_TABLES

EVERYDAY = ("wnut17/wnut17train.conll", "btc/btc.train")
CRISIS_POSTS = 18_000
SEED = 0


def in_english(texts: list[str], banned: set[str]) -> Iterator[Doc]:
    """One post of each wording, in a random order."""
    distinct = {fingerprint(text): text for text in texts}
    texts = [" ".join(text.split()) for key, text in distinct.items() if key not in banned]
    for doc in map(spacy_geosocial.load().make_doc, random.Random(SEED).sample(texts, len(texts))):
        known = [english().look_up(token.lower_)[1] for token in doc if token.is_alpha]
        if len(known) >= 3 and sum(known) >= LEAST_ENGLISH * len(known):
            yield doc


def _wording(doc: Doc) -> list[Token]:
    """The teacher learned from edited text, so it sees no links, no "#" and no "RT @name:"."""
    start = 3 if doc[0].text == "RT" and doc[2].text == ":" else 0
    return [token for token in doc[start:] if token.text != "#" and not token.lower_.startswith("http")]


def labelled(teacher: Language, docs: Iterable[Doc]) -> Iterator[dict[str, list[str]]]:
    """Each post's words and tags. A word that the teacher did not see has an empty tag."""
    wordings = sorted(filter(None, map(_wording, docs)), key=lambda tokens: sum(map(len, tokens)))
    shown = (
        Doc(
            teacher.vocab,
            [token.text for token in tokens],
            [token.i == len(token.doc) - 1 or bool(token.whitespace_) or token.nbor().is_alpha for token in tokens],
        )
        for tokens in wordings
    )
    for tokens, tagged in zip(wordings, teacher.pipe(shown, batch_size=32), strict=True):
        tags = {token.i: same.tag_ for token, same in zip(tokens, tagged, strict=True)}
        doc = tokens[0].doc
        yield {"words": [token.text for token in doc], "tags": [tags.get(token.i, "") for token in doc]}


def main() -> None:
    import torch

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("teacher", help="a pipeline with a tagger, such as en_core_web_trf")
    parser.add_argument("output", type=Path)
    parser.add_argument("--bfloat16", choices=("true", "false"), default="false")
    args = parser.parse_args()
    banned = banned_posts(args.assets, args.corpus)
    docs = list(in_english([post.text for name in EVERYDAY for post in read_columns(args.assets / name)], banned))
    tables = sorted(path for pattern in TWEET_TABLES for path in args.assets.glob(pattern))
    docs += islice(in_english([post.text for path in tables for post in read_posts(path)], banned), CRISIS_POSTS)
    teacher = spacy.load(args.teacher, exclude=["parser", "ner", "lemmatizer", "attribute_ruler"])
    args.output.parent.mkdir(parents=True, exist_ok=True)
    with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16 == "true"):
        srsly.write_jsonl(args.output, labelled(teacher, docs))


if __name__ == "__main__":
    main()
