"""The join on New York's weather of 2013: what it gives, how well it interpolates, and the time that it takes.

python benchmarks/readings.py DATA [checkins] [interpolation] [speed] [command]

DATA holds the folders weather-nyc-2013 and foursquare-nyc-dated.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from parts import run_parts
from sklearn.neighbors import BallTree

from spacy_geosocial import cli, trends

MILLION = 1_000_000
NEW_YORK, UNITED_STATES = (-76, 39, -72, 42.5), (-124, 25, -67, 49)


def files(data):
    return data / "weather-nyc-2013/weather.csv.gz", data / "weather-nyc-2013/stations.csv"


def weather(data):
    return trends.read_readings(*files(data), timezone="UTC")


def scattered(count, box, days, seed=0):
    chance, (west, south, east, north) = np.random.default_rng(seed), box
    times = pd.Timestamp("2013-01-01", tz="UTC") + pd.to_timedelta(chance.integers(0, 86_400 * days, count), unit="s")
    lat, lon = chance.uniform(south, north, count).round(5), chance.uniform(west, east, count).round(5)
    return pd.DataFrame({"time": times, "lat": lat, "lon": lon})


def network(stations=1000, days=30):
    """Invented: hourly temperatures, of which a tenth are missing."""
    sites = scattered(stations, UNITED_STATES, days, seed=1).drop(columns="time").rename_axis("station").reset_index()
    hours = pd.DataFrame({"time": pd.date_range("2013-01-01", periods=24 * days, freq="h", tz="UTC")})
    rows = sites.merge(hours, how="cross").sample(frac=0.9, random_state=0)
    return rows.assign(temp=100 - rows["lat"])


def by_hand(posts, readings):
    """The usual recipe: the nearest station, then its nearest reading. It neither interpolates nor fills gaps."""
    sites = readings.drop_duplicates("station")
    tree = BallTree(np.radians(sites[["lat", "lon"]]), metric="haversine")
    nearest = tree.query(np.radians(posts[["lat", "lon"]]), return_distance=False)[:, 0]
    sides = posts.assign(station=sites["station"].to_numpy()[nearest]), readings
    left, right = (side.assign(time=side["time"].dt.as_unit("us")).sort_values("time") for side in sides)
    return pd.merge_asof(left, right, on="time", by="station", direction="nearest", tolerance=pd.Timedelta("90min"))


def checkins(data):
    rows = pd.read_csv(data / "foursquare-nyc-dated/NYC_test.csv")
    posts = rows.assign(time=pd.to_datetime(rows["UTCTime"], utc=True), lat=rows["Latitude"], lon=rows["Longitude"])
    joined = trends.join_readings(posts, weather(data))
    print(joined["match"].value_counts().to_dict(), f"median distance {joined['station_km'].median()} km")


def interpolation(data):
    """Each station from the other two, which are kept from covering it."""
    readings, errors = weather(data), []
    values = ["temp", "humid", "wind_speed"]
    for name, own in readings.groupby("station"):
        others, posts = readings[readings["station"] != name], own[["time", "lat", "lon"]]
        ways = {"interpolated": {"cover_km": 0}, "nearest": {}}
        found = {way: trends.join_readings(posts, others, values, **reach)[values] for way, reach in ways.items()}
        errors.append(pd.concat({way: (table - own[values]).abs() for way, table in found.items()}, axis=1))
    print("mean absolute error:", pd.concat(errors).mean().round(2).to_string(), sep="\n")


def speed(data):
    sets = {"New York": (weather(data), NEW_YORK, 364), "1,000 stations": (network(), UNITED_STATES, 30)}
    for name, (readings, box, days) in sets.items():
        for count in (MILLION // 10, MILLION):
            posts = scattered(count, box, days)
            for join in (trends.join_readings, by_hand):
                start = time.process_time()
                join(posts, readings)
                print(f"{name}, {count:,} posts, {join.__name__}: {time.process_time() - start:.1f} s of CPU")


def command(data):
    with tempfile.TemporaryDirectory() as folder:
        posts, (readings, stations) = Path(folder) / "posts.csv", files(data)
        scattered(MILLION, NEW_YORK, 364).assign(text="Cold out here").rename_axis("id").to_csv(posts)
        flags = ["--readings", readings, "--stations", stations, "--readings-timezone", "UTC", "--placed-by", "geotag"]
        start = time.process_time()
        cli.main(list(map(str, ["trends", "readings", posts, *flags, "-o", Path(folder) / "joined.csv"])))
        print(f"the command, {MILLION:,} geotagged posts: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    run_parts(__doc__, checkins=checkins, interpolation=interpolation, speed=speed, command=command)
