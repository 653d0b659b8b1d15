"""Measures `geosocial annotate` as it runs: live, in several processes, on a cluster and at length.

python benchmarks/running.py posts.csv [more.csv ...] [--parts latency workers share cluster memory]
"""

import argparse
import csv
import filecmp
import io
import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from threading import Timer

from spacy_geosocial.tuning import tune_process

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))

COMMAND = [sys.executable, "-m", "spacy_geosocial", "annotate", "--quiet"]
LIVE_POSTS = 20
CLUSTER_FILES = 8


def apart(function, *arguments):
    """This process stays small, because a child's peak memory starts at its parent's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def write_sample(paths: list[Path], size: int, folder: Path, files: int, ever_new: bool) -> None:
    """Distinct posts in a random order. With `ever_new` they go round again, and each gains a new word and link."""
    from spacy_geosocial.posts import read_posts

    posts = list({post.text: post for post in read_posts(paths, on_reject=lambda _: None)}.values())
    if len(posts) < size and not ever_new:
        raise ValueError(f"the files hold only {len(posts):,} distinct posts")
    chance = random.Random(0)
    chance.shuffle(posts)

    def text_of(post) -> str:
        word, link = ("".join(chance.choices(string.ascii_lowercase, k=length)) for length in (7, 10))
        return f"{post.text} {word} https://t.co/{link}" if ever_new else post.text

    rows = ((f"p{number}", post.time, text_of(post)) for number, post in enumerate(cycle(posts)))
    for number in range(files):
        with (folder / f"{number}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow(("id", "time", "text"))
            csv.writer(file).writerows(islice(rows, size // files))


def sample(args: argparse.Namespace, size: int, files: int = 1, ever_new: bool = False) -> Path:
    folder = Path(tempfile.mkdtemp(dir=args.folder))
    apart(write_sample, args.files, size, folder, files, ever_new)
    return folder


def run(*arguments: object) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and peak memory in MB. Start-up is included."""
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([*COMMAND, *map(str, arguments)]).pid, 0)
    if status:
        raise RuntimeError("the command failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def latency(args: argparse.Namespace) -> None:
    with (sample(args, LIVE_POSTS + 1) / "0.csv").open(encoding="utf-8", newline="") as file:
        lines = [json.dumps(row).encode() + b"\n" for row in csv.DictReader(file)]
    growing = args.folder / "growing.jsonl"
    growing.touch()
    ways = {
        "standard input": ["-"],
        "standard input, 2 workers": ["-", "--workers=2"],
        "--follow": [growing, "--follow"],
    }
    for name, options in ways.items():
        waits = []
        with (
            subprocess.Popen([*COMMAND, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
            growing.open("ab") if name == "--follow" else process.stdin as feed,
        ):
            for line in lines:
                began = time.perf_counter()
                feed.write(line)
                feed.flush()
                json.loads(process.stdout.readline())
                waits.append(time.perf_counter() - began)
                time.sleep(random.uniform(0, 0.2))
            process.kill()
        first, *rest = waits
        said = (
            f"median {statistics.median(rest):.3f} s, worst {max(rest):.3f} s; the first, with start-up, {first:.2f} s"
        )
        print(f"latency, {name}: {said}")


def workers(args: argparse.Namespace) -> None:
    posts, outputs = sample(args, args.posts), [args.folder / f"{count}.jsonl" for count in (1, 2)]
    (one, *_), (two, *_) = (run(posts, "-o", output, "--workers", output.stem) for output in outputs)
    rates = f"one {args.posts / one:,.0f}/s, two {args.posts / two:,.0f}/s"
    print(f"workers, {args.posts:,} posts: {rates}, {one / two:.2f} times; identical: {filecmp.cmp(*outputs, False)}")


def shares_of_files(posts: Path, folder: Path) -> dict[str, float]:
    """Reading and writing, as a share of the CPU time of the three steps. Start-up would only lower it."""
    tune_process()
    import spacy_geosocial
    from spacy_geosocial.posts import read_posts
    from spacy_geosocial.posts.writers import write_records, writer_for
    from spacy_geosocial.run import annotate
    from spacy_geosocial.run.batches import fixed_batches
    from spacy_geosocial.run.work import Work

    def timed(step):
        began = time.process_time()
        return step(), time.process_time() - began

    nlp = spacy_geosocial.load()
    nlp("Warm up in Oslo")
    _, reading = timed(lambda: sum(1 for _ in read_posts(posts)))
    held = list(read_posts(posts))
    records, annotating = timed(lambda: list(annotate(nlp, held)))
    shares = {"reading alone": reading / (reading + annotating)}
    for name in ("jsonl", "csv", "geojson", "parquet"):
        write_records(records[:1], folder / f"share.{name}")  # its imports are start-up
        _, writing = timed(lambda name=name: write_records(records, folder / f"share.{name}"))
        shares[name] = (reading + writing) / (reading + writing + annotating)
    # Its docs last only as long as their batch, so it is timed there.
    docbin = writer_for(None, "spacy")
    work, piece, spent = Work(nlp, writer=docbin), docbin.piece, []
    docbin.piece = lambda *batch: spent.append(timed(lambda: piece(*batch))) or spent[-1][0]
    pieces = [work(batch).piece for batch in fixed_batches(held)]
    writing = sum(seconds for _, seconds in spent) + timed(lambda: docbin.write(pieces, io.BytesIO()))[1]
    return shares | {"spacy": (reading + writing) / (reading + writing + annotating)}


def share(args: argparse.Namespace) -> None:
    samples = {"CSV": sample(args, args.share_posts) / "0.csv"}
    if args.wide:
        samples["whole tweets"] = as_tweets(samples["CSV"], args.wide)
    for kind, posts in samples.items():
        said = ", ".join(f"{name} {part:.1%}" for name, part in apart(shares_of_files, posts, args.folder).items())
        print(f"share of reading and writing, {args.share_posts:,} posts as {kind}: {said}")


def as_tweets(posts: Path, tweets: Path) -> Path:
    """Real tweets give the bulk. Those that take their text from an inner one would repeat it, so they are not used."""
    with tweets.open(encoding="utf-8") as lines:
        shells = [json.loads(line) for line in lines if '"retweeted_status"' not in line and '"full_text"' not in line]
    with posts.open(encoding="utf-8", newline="") as rows, posts.with_suffix(".jsonl").open("w") as file:
        pairs = zip(csv.DictReader(rows), cycle(shells), strict=False)
        file.writelines(json.dumps(shell | {"text": row["text"]}) + "\n" for row, shell in pairs)
    return posts.with_suffix(".jsonl")


def cluster(args: argparse.Namespace) -> None:
    from cluster import local_cluster

    size = args.cluster_posts
    posts, alone, shared = sample(args, size, CLUSTER_FILES), args.folder / "alone.jsonl", args.folder / "shared.jsonl"
    print(f"cluster, {size:,} posts in {CLUSTER_FILES} files: one process {size / run(posts, '-o', alone)[0]:,.0f}/s")
    with local_cluster(2) as (client, processes):
        seconds, cpu, _ = run(posts, "-o", shared, "--scheduler", client.scheduler.address)
        print(f"  two workers: {size / seconds:,.0f}/s; identical: {filecmp.cmp(alone, shared, False)}")
        _, start_up, _ = run(posts / "0.csv", "-o", shared, "--scheduler", client.scheduler.address)
        print(
            f"  the command can feed about {(size - size // CLUSTER_FILES) / (cpu - start_up):,.0f}/s, by its CPU time"
        )
        Timer(seconds / 2, processes[-1].kill).start()
        seconds, *_ = run(posts, "-o", shared, "--scheduler", client.scheduler.address)
        print(f"  one killed half-way: {size / seconds:,.0f}/s; identical: {filecmp.cmp(alone, shared, False)}")


def memory(args: argparse.Namespace) -> None:
    peaks = []
    for size in (args.memory_posts, 10 * args.memory_posts):
        _, cpu, peak = run(sample(args, size, ever_new=True), "-o", args.folder / f"memory.{args.memory_format}")
        peaks.append(peak)
        print(f"memory, {size:,} posts: {peak:,.0f} MB, {peak / peaks[0]:.2f} times; {size / cpu:,.0f} a CPU second")


def main() -> None:
    parts = {part.__name__: part for part in (latency, workers, share, cluster, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--posts", type=int, default=80_000, help="for the workers")
    parser.add_argument("--share-posts", type=int, default=20_000)
    parser.add_argument(
        "--wide", type=Path, help="v1.1 tweets, a line each, to time the share for records of that size"
    )
    parser.add_argument("--cluster-posts", type=int, default=24_000)
    parser.add_argument(
        "--memory-posts", type=int, default=200_000, help="the smaller size; the larger is ten times it"
    )
    parser.add_argument("--memory-format", default="jsonl")
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    for name in args.parts:
        with tempfile.TemporaryDirectory() as folder:
            args.folder = Path(folder)
            parts[name](args)


if __name__ == "__main__":
    main()
