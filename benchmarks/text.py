"""Times geo_hashtags and geo_normalizer beside their peers, on distinct posts and on one endless word.

python benchmarks/text.py posts.csv [more.csv ...] [--posts 5000] [--names wnut16/test]

With --names, it scores the sorts of unknown names too. `tagging.py` has the tagger.
"""

import argparse
import random
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from multiprocessing import get_context
from pathlib import Path

import spacy

import spacy_geosocial
from spacy_geosocial.posts import read_posts
from spacy_geosocial.training.corpora import read_columns

WARM_UP = 200
SORTS = {"person": ("person",), "organisation": ("company", "sportsteam"), "location": ("geo-loc",)}


def prepare(job: str, texts: list[str]) -> tuple[Callable, list]:
    """What to call, and on what. Tokenizing is not timed."""
    if job == "wordsegment":
        import wordsegment

        wordsegment.load()
        return lambda text: [wordsegment.segment(tag) for tag in re.findall(r"#(\w+)", text)], texts
    if job == "symspellpy":
        from symspellpy import SymSpell, Verbosity

        speller = SymSpell()
        speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
        words = [[word.lower() for word in text.split() if word.isalpha()] for text in texts]
        return lambda post: [speller.lookup(word, Verbosity.TOP) for word in post], words
    nlp = spacy.blank("en")
    docs = [nlp.make_doc(text) if len(text) < 1000 else spacy.tokens.Doc(nlp.vocab, [text]) for text in texts]
    return nlp.add_pipe(job), docs


def seconds(job: str, texts: list[str], warm_up: int) -> float:
    work, items = prepare(job, texts)
    list(map(work, items[:warm_up]))
    began = time.perf_counter()
    list(map(work, items[warm_up:]))
    return time.perf_counter() - began


def score_sorts(path: Path) -> None:
    """Of the words in a corpus's names that have a sort, the share whose sort is the name's."""
    nlp = spacy_geosocial.load()
    for sort, tags in SORTS.items():
        posts = [post for post in read_columns(path, tags) if post.places]
        found = [
            token._.oov
            for post, doc in zip(posts, nlp.pipe(post.text for post in posts), strict=True)
            for token in doc
            if token._.oov and any(start <= token.idx < end for start, end in post.places)
        ]
        right, acronyms = (found.count(kind) / len(found) for kind in (sort, "acronym"))
        print(f"{sort:16}{right:.0%} of {len(found)}; {acronyms:.0%} acronyms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--posts", type=int, default=5000, help="the smaller size")
    parser.add_argument("--names", type=Path, help="W-NUT 16's columns")
    args = parser.parse_args()
    texts = sorted({post.text for path in args.files for post in read_posts(path)})
    texts = random.Random(0).sample(texts, min(len(texts), 10 * args.posts + WARM_UP))
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for job in ("geo_hashtags", "wordsegment", "geo_normalizer", "symspellpy"):
            figures = []
            for size in (args.posts, len(texts) - WARM_UP):
                taken = pool.submit(seconds, job, texts[: size + WARM_UP], WARM_UP).result()
                figures.append(f"{size:,} posts: {taken / size * 1e6:4.0f} µs each")
            for length in (10_000, 100_000) if job.startswith("geo_") else ():
                word = "#" * (job == "geo_hashtags") + "staysafeok" * (length // 10)
                figures.append(f"{length:,} letters: {pool.submit(seconds, job, [texts[0], word], 1).result():.3f} s")
            print(f"{job:16}", "  ".join(figures), flush=True)
    if args.names:
        score_sorts(args.names)


if __name__ == "__main__":
    main()
