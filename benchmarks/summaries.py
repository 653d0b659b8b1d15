"""Times duplicates, sub-events and summaries on annotated posts, beside sumy's methods where sumy is installed.

    python benchmarks/summaries.py CrisisLexT6/*/*.csv CrisisLexT26/*/*.csv

Past the number of posts in the files, posts are used again with two words swapped, so that each is still distinct.
"""

import argparse
import random
import re
import resource
import time
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name

import spacy_geosocial
from spacy_geosocial import run, summarize
from spacy_geosocial.posts import Post, make_doc, read_posts
from spacy_geosocial.situation.duplicates import group_duplicates
from spacy_geosocial.situation.sub_events import find_sub_events

PEERS = {
    "Luhn": "luhn:LuhnSummarizer",
    "SumBasic": "sum_basic:SumBasicSummarizer",
    "LexRank": "lex_rank:LexRankSummarizer",
}


def endless(paths):
    posts, chance = list(read_posts(paths)), random.Random(0)
    chance.shuffle(posts)
    yield from posts
    while True:
        for post in posts:
            words = post.text.split()
            if len(words) > 3:
                at = chance.randrange(len(words) - 1)
                words[at : at + 2] = words[at + 1], words[at]
                yield Post(post.id, " ".join(words), post.time)


class Words:
    def to_words(self, sentence):
        return re.findall(r"[^\W\d_]+", sentence)


def sumy_summary(method, texts):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence

    sentences = [Sentence(text, Words()) for text in dict.fromkeys(texts) if Words().to_words(text)]
    return resolve_name(f"sumy.summarizers.{method}")()(ObjectDocumentModel([Paragraph(sentences)]), 14)


def timed(name, size, job):
    began = time.perf_counter()
    job()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:28}{size:>9,} posts {time.perf_counter() - began:8.2f} s {peak:6,} MB so far", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--posts", type=int, nargs="+", default=[1000, 10_000, 100_000])
    args = parser.parse_args()
    nlp = spacy_geosocial.load()
    posts = list(islice(endless(args.files), max(args.posts)))
    docs = list(nlp.pipe(make_doc(nlp, post) for post in posts))
    summarize(docs[:100])
    for size in args.posts:
        timed("summarize", size, partial(summarize, docs[:size]))
        timed("summarize, extractive", size, partial(summarize, docs[:size], method="extractive"))
        timed("group_duplicates", size, partial(group_duplicates, docs[:size]))
        timed("find_sub_events", size, partial(find_sub_events, docs[:size]))
        if size <= 10_000:
            timed("summarize, records", size, partial(summarize, list(run.annotate(nlp, posts[:size]))))
        # The other two take time with the square of the posts.
        for name in list(PEERS)[: 3 if size <= 1000 else 1] if find_spec("sumy") else ():
            timed(f"sumy's {name}", size, partial(sumy_summary, PEERS[name], [post.text for post in posts[:size]]))


if __name__ == "__main__":
    main()
