"""The next venue's kind and the forecasts on Foursquare check-ins, and the time that they take.

python benchmarks/checkins.py DATA [next] [forecasts] [speed]

DATA holds the folders foursquare-nyc-dated and foursquare-nyc-weekly.
"""

import calendar
import time

import pandas as pd
from parts import run_parts

from spacy_geosocial import trends

DAY = pd.Timedelta(days=1)


def dated(data, **options):
    """With the time at which its test part begins."""
    files = [data / "foursquare-nyc-dated" / f"NYC_{part}.csv" for part in ("val", "test")]
    return trends.read_checkins(*files, **options), trends.read_checkins(files[1])["time"].min()


def weekly(data):
    """It has no dates. Each user's weeks are laid end to end, in the order of their numbers."""
    rows = pd.concat(pd.read_csv(data / "foursquare-nyc-weekly" / f"{part}.csv") for part in ("train", "test"))
    week = rows.groupby("label")["tid"].rank(method="dense") - 1
    hours = 168 * week + 24 * rows["day"].map(list(calendar.day_name).index) + rows["hour"]
    times = pd.Timestamp("2001-01-01") + pd.to_timedelta(hours, unit="h")
    return pd.DataFrame({"user": rows["label"], "time": times, "kind": rows["poi"]}), None


def next_venues(data):
    sets = {"dated": dated(data), "dated, narrow": dated(data, kind_column="PoiCategoryName"), "weekly": weekly(data)}
    checkins, since = sets["dated"]
    sets["dated, before its test part"] = checkins[checkins["time"] < since], None
    for name, (checkins, since) in sets.items():
        compared = trends.compare_next_venue(checkins, since)
        print(f"\n{name}: {checkins['kind'].nunique()} kinds, {compared['checkins'].iloc[0]:,} check-ins predicted")
        print((100 * compared.drop(columns="checkins")).round(1).to_string())


def forecasts(data):
    """Every fifth day of the test part, from the check-ins before its midnight."""
    checkins, since = dated(data, timezone="America/New_York")
    counts, tables = trends.count_checkins(checkins), []
    for day in pd.date_range(since.tz_convert(counts.index.tz).ceil("D"), counts.index[-1] - DAY, freq="5D"):
        earlier = checkins[checkins["time"] < day]
        past = trends.count_checkins(earlier)
        ahead = trends.forecast_checkins(earlier, 24 + (day - past.index[-1]) // pd.Timedelta(hours=1) - 1)
        for kind, rows in ahead[ahead.index >= day].groupby("kind"):
            by_hour = past[kind].groupby(past.index.hour).mean().reindex(rows.index.hour).to_numpy()
            tables.append(rows.assign(actual=counts[kind], mean=past[kind].mean(), same_hour=by_hour))
    rows = pd.concat(tables).dropna()
    errors = rows[["expected", "same_hour", "mean"]].sub(rows["actual"], axis=0).pow(2).mean() ** 0.5
    print(f"\n{len(rows):,} hourly counts; RMSE {errors.round(2).to_dict()}")
    print(f"inside the 80% interval: {rows['actual'].between(rows['low'], rows['high']).mean():.1%}")


def speed(data):
    checkins, _ = dated(data)
    for copies in (1, 10):
        many = pd.concat(checkins.assign(user=checkins["user"] + f"/{copy}") for copy in range(copies))
        for job in (trends.next_venue, trends.compare_next_venue, trends.forecast_checkins):
            start = time.process_time()
            job(many)
            print(f"{len(many):,} check-ins, {job.__name__}: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    run_parts(__doc__, next=next_venues, forecasts=forecasts, speed=speed)
