"""Scores geo_tagger on the words of two treebanks and times it on distinct posts, beside a stock pipeline.

python benchmarks/tagging.py en-ud-tweet-test.conllu en_ewt-ud-test.conllu posts.csv [more.csv ...] [--peer NAME]
"""

import argparse
import random
import re
import time
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

import spacy_geosocial
from spacy_geosocial.posts import read_posts
from spacy_geosocial.training.tagger_corpora import read_conllu

CLASSES = ("NOUN", "PROPN", "VERB", "NUM")
PARTICULAR_TO_POSTS = re.compile(r"RT$|[@#]\w|http")


def score(nlp: Language, path: Path) -> dict[str, float]:
    sentences = list(read_conllu(path))
    # Tweebank hides each link as "URL" and a number.
    texts = [[re.sub(r"^URL(\d+)$", r"http://t.co/\1", row[1]) for row in rows] for rows in sentences]
    tokens = [token for doc in nlp.pipe(Doc(nlp.vocab, words) for words in texts) for token in doc]
    pairs = list(zip(tokens, (row for rows in sentences for row in rows), strict=True))
    tags = [(token.pos_, row[3]) for token, row in pairs]
    plain = [token.pos_ == row[3] for token, row in pairs if not PARTICULAR_TO_POSTS.match(token.text)]
    figures = {"UPOS": sum(a == b for a, b in tags) / len(tags), "plain words": sum(plain) / len(plain)}
    for tag in CLASSES:
        figures[f"{tag} F1"] = 2 * tags.count((tag, tag)) / sum(pair.count(tag) for pair in tags)
    return figures | {"lemmas": sum(token.lemma_ == row[2] for token, row in pairs) / len(pairs)}


def microseconds(nlp: Language, texts: list[str], one_by_one: bool) -> float:
    """For a post, without tokenizing."""
    docs = list(spacy_geosocial.load(vocab=nlp.vocab).tokenizer.pipe(texts))
    nlp("Warm up")
    began = time.perf_counter()
    for _ in map(nlp, docs) if one_by_one else nlp.pipe(docs):
        pass
    return (time.perf_counter() - began) / len(texts) * 1e6


def load(name: str) -> Language:
    if name != "geo_tagger":
        return spacy.load(name, exclude=["ner"])
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    return nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("treebanks", nargs=2, type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--posts", type=int, default=5000, help="the smaller size")
    parser.add_argument("--peer", help="a stock pipeline, by name or path")
    args = parser.parse_args()
    distinct = sorted({post.text for path in args.files for post in read_posts(path)})
    texts = random.Random(0).sample(distinct, min(len(distinct), 10 * args.posts))
    for name in filter(None, ("geo_tagger", args.peer)):
        print(name)
        for path in args.treebanks:
            print(f"  {path.name}:", ", ".join(f"{key} {value:.1%}" for key, value in score(load(name), path).items()))
        jobs = [("nlp.pipe", texts[: args.posts])]
        if name != args.peer:
            jobs += [("nlp.pipe", texts), ("nlp(doc)", texts[: args.posts])]
        for job, sample in jobs:
            # A peer's tags are scored with its parser, which improves them, but timed without it.
            nlp = load(name)
            nlp.select_pipes(disable=[pipe for pipe in nlp.pipe_names if pipe == "parser"])
            print(f"  {job}, {len(sample):,} posts: {microseconds(nlp, sample, job == 'nlp(doc)'):,.0f} µs a post")


if __name__ == "__main__":
    main()
