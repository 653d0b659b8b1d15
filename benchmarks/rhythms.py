"""Forecasts beside Prophet, false alarms and hits of bursts, and hashtag suggestion.

python benchmarks/rhythms.py DATA [forecasts] [speed] [bursts] [hashtags]

DATA holds the folders twitter-volume-nab and stocknet-tweets. `speed` needs prophet.
"""

import argparse
import logging
import os
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends import HashtagSuggester, bursts, forecast
from spacy_geosocial.trends.suggesting.evaluation import held_out_ranks, rank_scores

WEEK = 168
# The spread of the logarithm's swings, which last some hours, and the variance of counts over their mean.
QUIET = {"chance alone": (0, 1), "swings": (0.3, 1), "clumps": (0, 3), "wide swings and clumps": (0.5, 2)}
QUIET_SERIES, QUIET_DAYS = 100, 25


def mentions(data):
    """By the hour, without the partial ends."""
    files = sorted((data / "twitter-volume-nab").glob("*.csv"))
    series = {file.stem.split("_")[-1]: pd.read_csv(file, index_col=0, parse_dates=True)["value"] for file in files}
    return pd.DataFrame({name: values.resample("h").sum()[1:-1] for name, values in series.items()}).dropna()


def forecasts(data):
    tweets = pd.read_csv(data / "stocknet-tweets/tweets.csv.gz", usecols=["created_at"], parse_dates=["created_at"])
    counts, rows = tweets.resample("h", on="created_at").size(), []
    for start in range(0, len(counts) - 6 * WEEK, 4 * WEEK):
        past, future = counts[start:][: 5 * WEEK], counts[start + 5 * WEEK :][:WEEK].to_numpy()
        ahead, same_hour = forecast(past, WEEK), np.median(past.to_numpy().reshape(-1, WEEK), axis=0)
        ours, theirs, mean = (np.abs(guess - future).mean() for guess in (ahead["expected"], same_hour, past.mean()))
        inside = ((ahead["low"] <= future) & (future <= ahead["high"])).mean()
        rows.append({"error removed": 1 - ours / mean, "by the same hour": 1 - theirs / mean, "inside": inside})
    print(f"stocknet's hourly volume, {len(rows)} weeks:", (100 * pd.DataFrame(rows).mean()).round(1).to_dict())


def cpu_seconds(work, *arguments):
    """Prophet fits in a process of its own."""
    start = sum(os.times()[:4])
    work(*arguments)
    return sum(os.times()[:4]) - start


def speed(data):
    from prophet import Prophet

    logging.disable(logging.INFO)

    def with_prophet(series):
        model = Prophet().fit(series.rename_axis("ds").reset_index(name="y"))
        model.predict(model.make_future_dataframe(WEEK, freq="h", include_history=False))

    weeks = mentions(data)["FB"].to_numpy()[: 7 * WEEK]
    for hours in (4 * WEEK, 8760, 87_600):
        counts = np.random.default_rng(0).poisson(np.resize(weeks, hours))
        series = pd.Series(counts, pd.date_range("2015-01-01", periods=hours, freq="h"))
        ours = np.mean([cpu_seconds(forecast, series, WEEK) for _ in range(4)][1:])
        theirs = f"; Prophet {min(cpu_seconds(with_prophet, series) for _ in range(2)):.2f} s" if hours < 9000 else ""
        print(f"{hours:,} hours: {ours:.2f} s of CPU{theirs}")


def quiet_counts(table, swing, clump, random):
    """The weekly rhythms of the real series, at 0.01 to 200 posts an hour, with no burst."""
    hours = 4 * WEEK + 24 * QUIET_DAYS
    shapes = np.median(table.to_numpy()[: 7 * WEEK].reshape(7, WEEK, -1), axis=0)
    shapes = (shapes / shapes.mean(axis=0))[np.arange(hours) % WEEK][:, np.arange(QUIET_SERIES) % table.shape[1]]
    swings = np.exp(swing * lfilter([0.6], [1, -0.8], random.normal(size=shapes.shape), axis=0))
    rates = shapes * swings * np.geomspace(0.01, 200, QUIET_SERIES)
    counts = random.poisson(rates) if clump == 1 else random.negative_binomial(rates / (clump - 1), 1 / clump)
    return pd.DataFrame(counts, table.index[:hours])


def planted_hits(table, factor, hours, random):
    """The chance of each burst, or 1 for a miss. Each series gets one on every third day after four weeks."""
    for end in range(4 * WEEK + 24, len(table), 72):
        part, starts = table[:end].copy(), end - random.integers(hours, 25, table.shape[1])
        for column, start in enumerate(starts):
            usual = [part.iloc[hour % 24 : -24 : 24, column].median() for hour in range(start, start + hours)]
            part.iloc[start : start + hours, column] += random.poisson((factor - 1) * np.array(usual))
        found = bursts(part, last=24).table
        for name, start in zip(table, starts, strict=True):
            first, last = part.index[[start, start + hours - 1]]
            hits = [it.chance for it in found.itertuples() if it.term == name and it.start <= last and it.end >= first]
            yield min(hits, default=1)


def alarms(data):
    table, random = mentions(data), np.random.default_rng(1)
    for name, (swing, clump) in QUIET.items():
        start = time.process_time()
        found = bursts(quiet_counts(table, swing, clump, random), last=24 * QUIET_DAYS).table
        took = time.process_time() - start
        print(f"{name}: {len(found)} false alarms in {QUIET_DAYS} days of {QUIET_SERIES} series ({took:.1f} s of CPU)")
    found = bursts(table, last=len(table) - 4 * WEEK)
    print(f"the real series as they are: {len(found.table)} bursts in {len(found.watched) / 24:.0f} days")
    for hours in (1, 4):
        for factor in (3, 5, 10, 20):
            chances = np.array(list(planted_hits(table, factor, hours, random)))
            among_many = (chances * 1000 / table.shape[1] < 0.05).mean()
            hits = f"{(chances < 1).mean():.0%} of {len(chances)} found; {among_many:.0%} among 1,000 series"
            print(f"{factor} times the usual for {hours} h: {hits}")


def hashtags(data):
    posts = list(read_posts(data / "stocknet-tweets/tweets.csv.gz"))
    ranks = held_out_ranks(posts)
    print(f"from {ranks.index.min()}; {np.isinf(ranks).any(axis=1).mean():.1%} have no hashtag that was learned")
    print(rank_scores(ranks).to_string())
    for size in (len(posts) // 10, len(posts)):
        suggester = HashtagSuggester()
        fitting, suggesting = cpu_seconds(suggester.fit, posts[:size]), cpu_seconds(suggester.suggest, posts[-5000:])
        print(f"learns from {size:,} posts in {fitting:.1f} s of CPU; suggests for {5000 / suggesting:,.0f} a second")


PARTS = {"forecasts": forecasts, "speed": speed, "bursts": alarms, "hashtags": hashtags}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    args = parser.parse_args()
    for name in args.parts or PARTS:
        PARTS[name](args.data)


if __name__ == "__main__":
    main()
