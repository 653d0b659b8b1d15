"""Times reading columns beside `spacy convert`, and measures how well the posts to correct are chosen.

python benchmarks/corpora.py conll2003/eng.train wnut16/test
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.tokens import DocBin
from spacy.training.converters import conll_ner_to_docs

import spacy_geosocial
from spacy_geosocial.posts import Post
from spacy_geosocial.run import annotate, choose_components
from spacy_geosocial.training.correct.doubt import least_certain
from spacy_geosocial.training.formats import Dropped, read_corpus, write_corpus

CHOSEN = 300


def time_conversion(path: Path) -> None:
    start = time.process_time()
    posts = list(read_corpus(path))
    read = time.process_time()
    with TemporaryDirectory() as folder:
        write_corpus(posts, Path(folder, "posts.spacy"))
    written = time.process_time()
    DocBin(docs=conll_ner_to_docs(path.read_text(encoding="utf-8"), n_sents=1, no_print=True)).to_bytes()
    print(f"{len(posts):,} posts, CPU seconds: read {read - start:.1f}, and as a DocBin {written - start:.1f}")
    print(f"spaCy's converter, which keeps the corpus's tokens: {time.process_time() - written:.1f}")


def score_choice(path: Path) -> None:
    nlp, labelled = spacy_geosocial.load(), list(read_corpus(path, labels="places"))
    choose_components(nlp, only=["places"])
    records = annotate(nlp, (Post(str(number), post.text) for number, post in enumerate(labelled)))
    posts = [Post(record["id"], record["text"], analysis=record["analysis"]) for record in records]
    start = time.process_time()
    ordered = least_certain(posts, nlp, 0, Dropped())
    seconds = time.process_time() - start
    wrong = [post.marks != labelled[int(post.id)].marks for post in ordered]
    print(f"{len(ordered):,} distinct posts ordered in {seconds:.1f} CPU seconds")
    print(
        f"differ from the labels: {sum(wrong[:CHOSEN]) / CHOSEN:.0%} of the first, {sum(wrong) / len(wrong):.0%} of all"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("columns", type=Path, help="a corpus in CoNLL's columns")
    parser.add_argument("posts", type=Path, help="labelled posts in any format")
    args = parser.parse_args()
    time_conversion(args.columns)
    score_choice(args.posts)


if __name__ == "__main__":
    main()
