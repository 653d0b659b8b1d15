from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, fields

import pandas as pd

from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.trends.readings import join_readings, post_positions, read_readings
from spacy_geosocial.trends.readings.join import OWN_COLUMNS
from spacy_geosocial.trends.readings.plot import readings_figure
from spacy_geosocial.trends.readings.positions import COLUMNS
from spacy_geosocial.trends.readings.reach import Reach
from spacy_geosocial.trends.readings.stations import KEYS

_SETTINGS = (
    "readings stations readings_timezone angle_column label_column missing readings_time_column station_column "
    "readings_date_order readings_encoding placed_by"
).split()


def readings(args: Namespace) -> None:
    given = {field.name: value for field in fields(Reach) if (value := getattr(args, field.name)) is not None}
    reach, zone = asdict(Reach(**given)), zone_named(args.timezone)
    table = _table(args)
    values = [name for name in table if name not in KEYS]
    sorts = {"angles": _among(values, args.angle_column), "labels": _among(values, args.label_column)}
    join_readings([], table, **sorts, **reach)  # a fault in the readings shows before the posts are analysed
    settings = {name: getattr(getattr(args, name), "name", getattr(args, name)) for name in _SETTINGS} | reach
    with Run(args, settings, [] if args.placed_by == "geotag" else ["places"]) as run:
        posts = post_positions(run.job.records(), args.placed_by)
        posts["time"] = posts["time"].dt.tz_convert(zone_named(args.input_timezone))  # where bare dates are midnights
        joined = join_readings(posts, table, **sorts, **reach)
        joined["time"] = joined["time"].dt.tz_convert(zone)
        run.table(joined)
        run.plot(readings_figure(joined, values))
        matches = joined["match"].value_counts(sort=False)
        run.results["matches"] = matches.to_dict()
        run.show(f"{match}: {count:,} posts" for match, count in matches.items() if count)
        for warning in _warnings(table, joined):
            run.warn(warning)


def _table(args: Namespace) -> pd.DataFrame:
    table = read_readings(
        args.readings,
        args.stations,
        timezone=args.readings_timezone,
        values=args.value_column and [*args.value_column, *args.angle_column, *args.label_column],
        labels=args.label_column,
        missing=args.missing,
        station_column=args.station_column,
        time_column=args.readings_time_column,
        date_order=args.readings_date_order,
        decimal={"point": ".", "comma": ","}.get(args.decimal),
        encoding=args.readings_encoding,
    )
    return table.rename(columns={name: f"reading_{name}" for name in {*COLUMNS, *OWN_COLUMNS} - set(KEYS)})


def _among(values: list[str], names: list[str]) -> list[str]:
    known = {value.casefold().removeprefix("reading_"): value for value in values}
    if unknown := [name for name in names if name.casefold() not in known]:
        raise GeosocialError(f"the readings have no value {unknown[0]!r} among {listed(values)}")
    return [known[name.casefold()] for name in names]


def _warnings(table: pd.DataFrame, joined: pd.DataFrame) -> Iterator[str]:
    if undated := table["time"].isna().sum():
        yield f"{undated:,} readings have no time, and are left out"
    if len(lost := table[table["lat"].isna() & table["time"].notna()]):
        names = f": those of {listed(lost['station'].unique().tolist())}" if "station" in lost else ""
        yield f"{len(lost):,} readings have no position, and are left out{names}"
    if joined["station"].isna().all() and (joined["match"] == "no reading then").any():
        extents = (f"from {times.min().date()} to {times.max().date()}" for times in (table["time"], joined["time"]))
        yield "no post has a reading: the readings run {}, and the posts {}".format(*extents)
