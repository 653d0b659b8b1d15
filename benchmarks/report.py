"""Times making a report, opening it in Chromium and choosing in it.

python benchmarks/report.py posts.csv [more.csv ...] [--posts 10000 100000] [--keep FOLDER]

The posts are sampled from the files, and annotated first. With --keep, that is done only once.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

REPEATS = 5
CHOICES = {
    "class": "#classes .chip:nth-child(7)",
    "all classes": "#classes .link",
    "place": "#places button",
    "period": "#timeline button:nth-child(4)",
    "sub-event": "#sub-events button",
    "area": "#area-rows .link",
    "search": "#search",
}
# From the event until the frame that shows its result has been drawn.
TIME_CHOICE = """async (selector) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    selection.reset();
    byId("explore").scrollIntoView();
    await painted();
    const control = document.querySelector(selector), began = performance.now();
    if (control.type === "search") Object.assign(control, { value: "e" }).dispatchEvent(new Event("input"));
    else control.click();
    await painted();
    return performance.now() - began;
}"""


def write_sample(paths: list[Path], size: int, sample: Path) -> None:
    from spacy_geosocial.posts import read_posts

    posts = list(read_posts(paths))
    if len(posts) < size:
        raise ValueError(f"the files hold {len(posts):,} posts; lower --posts")
    with sample.open("w", encoding="utf-8") as file:
        for post in random.Random(size).sample(posts, size):
            print(json.dumps(post.facts() | {"text": post.text}), file=file)


def run_command(*arguments: object) -> tuple[float, float]:
    """Seconds of CPU time, and peak memory in MB."""
    process = subprocess.Popen([sys.executable, "-m", "spacy_geosocial", *map(str, arguments), "--quiet"])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def time_page(browser: Browser, report: Path) -> dict[str, float]:
    """The median of each, in milliseconds."""
    times: dict[str, list[float]] = {name: [] for name in ("open", *CHOICES)}
    for _ in range(REPEATS):
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        began = time.perf_counter()
        page.goto(report.resolve().as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        times["open"].append(1000 * (time.perf_counter() - began))
        for name, selector in CHOICES.items():
            times[name].append(page.evaluate(TIME_CHOICE, selector))
        page.close()
    return {name: statistics.median(own) for name, own in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--posts", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the annotated posts and the pages")
    args = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        folder = args.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for size in args.posts:
            sample, annotated, report = Path(scratch, "posts.jsonl"), folder / f"{size}.jsonl", folder / f"{size}.html"
            if not annotated.exists():
                # This process stays small, because a child's peak memory starts at its parent's.
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    pool.submit(write_sample, args.files, size, sample).result()
                run_command("annotate", sample, "-o", annotated)
            seconds, memory = run_command("report", annotated, "-o", report)
            print(f"{size:,} posts: made in {seconds:.1f} s and {memory:,.0f} MB; {report.stat().st_size / 1e6:.1f} MB")
            print(*(f"  {name} {took:,.0f} ms" for name, took in time_page(browser, report).items()), flush=True)


if __name__ == "__main__":
    main()
