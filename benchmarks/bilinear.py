"""LEN, BEN, BGL and BGGR on polls and on trading volumes, rolling forward, beside the baselines.

    python benchmarks/bilinear.py DATA [--sets ballot volume] [--methods BEN BGL] [--delay 7] [--no-past]

DATA holds the folders politician-tweets-polls and stocknet-tweets.
"""

import argparse
import time
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends.bilinear import BEN, BGGR, BGL, LEN, explain_series
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.periods import Periods
from spacy_geosocial.trends.series import SeriesOptions, read_series

MODELS = {"LEN": LEN, "BEN": BEN, "BGL": BGL, "BGGR": BGGR}
TICKERS = ["AAPL", "AMZN", "FB", "GOOG"]
DEMOCRATS = """AndrewYang BarackObama CoryBooker HillaryClinton KamalaHarris SenBlumenthal SenBobCasey SenSanders
SenSchumer SenSherrodBrown SenWarren SenatorBaldwin SenatorCantwell TomPerez amyklobuchar maziehirono""".split()
FIRST = 200


def ballot(data):
    def side(record):
        return "left" if record["source"]["User Twitter Handle"] in DEMOCRATS else "right"

    folder = data / "politician-tweets-polls"
    options = SeriesOptions("date", ["pct_estimate"], {"cycle": "2018"}, "candidate")
    counts = count_terms(read_posts(folder / "tweets"), region=side, author=True)
    return counts, read_series(folder / "generic_ballot_averages_old_model.csv", options, True).values


def volume(data):
    def ticker(record):
        return record["source"]["tickers"].split()[0]

    folder, days = data / "stocknet-tweets", Periods("day", ZoneInfo("America/New_York"))
    options = SeriesOptions(value_columns=["Volume"])
    volumes = {name: read_series(folder / "price" / f"{name}.csv", options).values["Volume"] for name in TICKERS}
    counts = count_terms(read_posts(folder / "tweets.csv.gz"), days, region=ticker, author=True)
    return counts, np.log(pd.DataFrame(volumes))


SETS = {"ballot": ballot, "volume": volume}


def report(name, counts, target, **options):
    start = time.process_time()
    found = explain_series(counts, target, MODELS[name](), first=FIRST, **options)
    rolled = found.rolled.dropna(subset="expected")
    errors = rolled[["expected", "last_value", "mean", "own_past"]].sub(rolled["actual"], axis=0)
    figures = "  ".join(f"{column} {rmse:.4f}" for column, rmse in np.sqrt((errors**2).mean()).items())
    bounded = rolled.dropna(subset="low")
    held = bounded["actual"].between(bounded["low"], bounded["high"]).mean()
    sizes = f"{found.authors['author'].nunique():,} authors, {found.words['word'].nunique():,} words"
    seconds = time.process_time() - start
    print(f"  {name:<5}{rolled.index.nunique()} days, RMSE: {figures}; {held:.0%} inside; {sizes}; {seconds:.0f} s")
    print("       " + ", ".join(found.words["word"].drop_duplicates().head(8)), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--methods", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--delay", type=int, default=1)
    parser.add_argument("--no-past", dest="past", action="store_false")
    args = parser.parse_args()
    for name in args.sets:
        counts, target = SETS[name](args.data)
        print(f"{name}: {counts}, {len(counts.authors):,} authors")
        for method in args.methods:
            report(method, counts, target, past=args.past, delay=args.delay)


if __name__ == "__main__":
    main()
