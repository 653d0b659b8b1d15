"""Times each interface on a file of posts and on ten times as many, each in a new process on one core.

python benchmarks/speed.py posts.csv [more.csv ...] [--posts 5000] [--model accurate] [--peer en_core_web_sm]
"""

import argparse
import csv
import os
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

ARTICLE_POSTS = 250
NOT_FOR_ENTITIES = ["tok2vec", "tagger", "parser", "senter", "lemmatizer", "attribute_ruler"]
LIBRARY_JOBS = ("nlp.pipe", "nlp(text)", "nlp.pipe, articles")
COMMAND_JOBS = {"annotate to JSONL": "out.jsonl", "annotate to CSV": "out.csv", "report": "out.html"}


def time_library(job: str, source: Path, model: str, peer: str | None) -> float:
    import spacy

    import spacy_geosocial

    with source.open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    if job.endswith("articles"):
        texts = [" ".join(texts[start : start + ARTICLE_POSTS]) for start in range(0, len(texts), ARTICLE_POSTS)]
    nlp = spacy.load(peer, exclude=NOT_FOR_ENTITIES) if peer else spacy_geosocial.load(model)
    nlp("Warm up in Oslo")
    began = time.perf_counter()
    for _ in map(nlp, texts) if job == "nlp(text)" else nlp.pipe(texts, batch_size=4 if "articles" in job else None):
        pass
    return time.perf_counter() - began


def time_command(job: str, source: Path, model: str) -> float:
    """With the import of spaCy and the loading of the pipeline."""
    from spacy_geosocial.cli import main

    began = time.perf_counter()
    if main([job.split()[0], str(source), "-o", str(source.with_name(COMMAND_JOBS[job])), "--model", model, "--quiet"]):
        raise RuntimeError(f"{job} failed")
    return time.perf_counter() - began


def measure(job: str, source: Path, model: str, peer: str | None) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    seconds = time_command(job, source, model) if job in COMMAND_JOBS else time_library(job, source, model, peer)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def write_samples(paths: list[Path], samples: dict[int, Path]) -> None:
    from spacy_geosocial.posts import read_posts

    posts = list({post.text: post for path in paths for post in read_posts(path)}.values())
    if len(posts) < max(samples):
        raise ValueError(f"the files hold {len(posts):,} distinct posts; lower --posts to a tenth of that")
    for size, sample in samples.items():
        with sample.open("w", encoding="utf-8", newline="") as file:
            rows = ((post.id, post.time, post.text) for post in random.Random(size).sample(posts, size))
            csv.writer(file).writerows([("id", "time", "text"), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--posts", type=int, default=5000, help="the smaller size")
    parser.add_argument("--model", default="fast", choices=("fast", "accurate"))
    parser.add_argument("--peer", help="a stock pipeline, by name or path, whose recogniser is timed too")
    args = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    jobs = [(job, None) for job in (*LIBRARY_JOBS, *COMMAND_JOBS)] + [
        (job, args.peer) for job in LIBRARY_JOBS if args.peer
    ]
    # This process stays small, because a child's peak memory starts at its parent's.
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        samples = {size: Path(folder, f"{size}.csv") for size in (args.posts, 10 * args.posts)}
        pool.submit(write_samples, args.files, samples).result()
        print(f"{'':28}", *(f"{size:>12,} posts{'':6}" for size in samples))
        for job, peer in jobs:
            figures = (
                (size, *pool.submit(measure, job, path, args.model, peer).result()) for size, path in samples.items()
            )
            cells = (f"{size / seconds:10,.0f}/s {memory:6,.0f} MB  " for size, seconds, memory in figures)
            print(f"{'peer: ' * bool(peer) + job:28}", *cells, flush=True)


if __name__ == "__main__":
    main()
