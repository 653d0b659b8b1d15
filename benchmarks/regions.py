"""Times the building and opening of a region's gazetteer, and what laying one over the pipeline costs.

python benchmarks/regions.py build [--names 1000000]
python benchmarks/regions.py overlay posts.csv [more.csv ...] --gazetteer FILE [--posts 5000]
"""

import argparse
import csv
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

STREETS = "Street Road Avenue Lane Drive Court".split()
SITES = ["Primary School", "Baptist Church", "Park", "Community Center", "Cafe", "Memorial Hospital"]
POSTS_A_TURN = 100


def invented_places(count: int) -> Iterator[tuple[str, bool, float, float]]:
    """Distinct names over a country. Two in five are streets, and every name has a rare word."""
    from spacy_geosocial.text.lexicon import english

    draw, seen = random.Random(0), set()
    words = sorted(word.title() for word in english().dictionary() if len(word) > 3)
    while len(seen) < count:
        is_street = draw.random() < 0.4
        name = " ".join([*draw.sample(words, draw.choice((1, 2))), draw.choice(STREETS if is_street else SITES)])
        if name not in seen:
            seen.add(name)
            yield name, is_street, draw.uniform(-90, -80), draw.uniform(35, 42)


def write_sources(folder: Path, count: int) -> None:
    """In the extract each street has two ways of five nodes, and each site a house number."""
    import osmium
    from osmium.osm.mutable import Node, Way

    places, ways, last = list(invented_places(count)), [], 0
    with (folder / "places.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "lon", "lat"), *((name, lon, lat) for name, _, lon, lat in places)])
    with osmium.SimpleWriter(str(folder / "places.osm.pbf")) as writer:
        for name, is_street, lon, lat in places:
            site = {"name": name, "amenity": "yes", "addr:street": "Main Street", "addr:housenumber": str(last)}
            for step in range(9 if is_street else 1):
                last += 1
                writer.add_node(Node(id=last, location=(lon + step / 2000, lat), tags={} if is_street else site))
            ways += [(name, first) for first in (last - 8, last - 4) if is_street]
        for number, (name, first) in enumerate(ways, 1):
            writer.add_way(Way(id=number, nodes=range(first, first + 5), tags={"name": name, "highway": "residential"}))


def time_build(source: Path, output: Path) -> tuple[float, float]:
    from spacy_geosocial.cli import main

    began = time.perf_counter()
    if main(["gazetteer", "build", str(source), "-o", str(output), "--quiet"]):
        raise RuntimeError("the build failed")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, memory


def time_opening(path: Path) -> tuple[float, int]:
    from spacy_geosocial.gazetteer.regions.store import Region

    began = time.perf_counter()
    region = Region(path)
    return time.perf_counter() - began, len(region)


def worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


def in_new_process(job, *arguments):
    with worker() as pool:
        return pool.submit(job, *arguments).result()


def build(args: argparse.Namespace) -> None:
    for count in (args.names // 10, args.names):
        with tempfile.TemporaryDirectory() as name:
            folder, output = Path(name), args.keep or Path(name, "places.gaz")
            in_new_process(write_sources, folder, count)
            for source in ("places.csv", "places.osm.pbf"):
                seconds, memory = in_new_process(time_build, folder / source, output)
                opening, places = in_new_process(time_opening, output)
                built = f"{seconds:6.1f} s {memory:6,.0f} MB, a file of {output.stat().st_size / 1e6:4.0f} MB"
                print(f"{source:15}{places:10,} places {built} that opens in {opening:.3f} s", flush=True)


@cache
def pipeline(model: str, gazetteers: tuple[Path, ...]):
    from spacy_geosocial.run.pipeline import load_pipeline

    nlp = load_pipeline(model, gazetteers)
    # The later components would only hide the cost.
    nlp.select_pipes(enable=nlp.pipe_names[: nlp.pipe_names.index("geo_resolver") + 1])
    return nlp


def time_posts(model: str, gazetteers: tuple[Path, ...], texts: list[str]) -> float:
    nlp, began = pipeline(model, gazetteers), time.perf_counter()
    for _ in nlp.pipe(texts):
        pass
    return time.perf_counter() - began


def overlay(args: argparse.Namespace) -> None:
    """The two pipelines take turns on one core, so that a busy spell of the machine slows both."""
    from spacy_geosocial.posts import read_posts

    texts = sorted({post.text for path in args.files for post in read_posts(path)})
    texts = random.Random(0).sample(texts, min(args.posts, len(texts)))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with worker() as plain, worker() as overlaid:
        sides = [(plain, ()), (overlaid, tuple(args.gazetteer))]
        turns = [
            [
                pool.submit(time_posts, args.model, files, texts[start : start + POSTS_A_TURN]).result()
                for pool, files in sides
            ]
            for start in range(0, len(texts), POSTS_A_TURN)
        ]
    # The first turn warms up.
    alone, with_regions = ((len(texts) - POSTS_A_TURN) / sum(times) for times in zip(*turns[1:], strict=True))
    print(
        f"{alone:,.0f} posts a second alone, {with_regions:,.0f} with the regions: {1 - with_regions / alone:.0%} less"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(required=True)
    building = jobs.add_parser("build")
    building.add_argument("--names", type=int, default=1_000_000, help="the larger size")
    building.add_argument("--keep", type=Path, metavar="FILE", help="where to leave the last gazetteer")
    building.set_defaults(job=build)
    laying = jobs.add_parser("overlay")
    laying.add_argument("files", nargs="+", type=Path)
    laying.add_argument("--gazetteer", type=Path, action="append", required=True)
    laying.add_argument("--posts", type=int, default=5000)
    laying.add_argument("--model", default="fast")
    laying.set_defaults(job=overlay)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
