import pandas as pd
import pytest

from spacy_geosocial import trends
from spacy_geosocial.errors import GeosocialError

ZONE = "America/Chicago"
STATIONS = "code,name,latitude,longitude\n007,Lakeside,41.9,-87.6\n012,Prairie,40.1,-88.2\n099,Unbuilt,0,0\n"


@pytest.fixture
def read(tmp_path):
    def written(readings, stations=None, **options):
        (tmp_path / "readings.csv").write_text(readings, encoding="utf-8")
        (tmp_path / "stations.csv").write_text(stations or "", encoding="utf-8")
        return trends.read_readings(tmp_path / "readings.csv", stations and tmp_path / "stations.csv", **options)

    return written


def at_times(*times):
    return "station,time,lat,lon,temp\n" + "".join(f"a,{time},41.9,-87.6,{n}\n" for n, time in enumerate(times))


@pytest.mark.parametrize(
    ("header", "cells", "zone"),
    [
        ("time", "2024-06-01T07:00-05:00", None),
        ("time (UTC)", "2024-06-01 12:00", ZONE),
        ("dt", "1717243200", None),
        ("Date Local,Time Local,Date GMT,Time GMT", "2024-06-01,06:00,2024-06-01,12:00", None),
        ("sunrise_time,date,hour", "2024-06-01 05:18,2024-06-01,0700", ZONE),
        ("year,month,day,hour", "2024,6,1,6", "UTC-06:00"),
    ],
)
def test_each_way_to_write_a_time_gives_its_moment(read, header, cells, zone):
    frame = read(f"site,{header},Latitude,Longitude,temp\na,{cells},41.9,-87.6,20\n", timezone=zone)
    assert frame.iloc[0].to_dict() == {
        **{"station": "a", "lat": 41.9, "lon": -87.6, "temp": 20},
        "time": pd.Timestamp("2024-06-01 12:00Z"),
    }


@pytest.mark.parametrize("step", [1, -1])
def test_the_hour_that_comes_twice_is_told_apart_by_the_order_of_the_rows(read, step):
    frame = read(at_times(*[f"2024-11-03 0{hour}:00" for hour in (0, 1, 1, 2)][::step]), timezone=ZONE)
    assert frame["time"].dt.tz_convert("UTC").dt.hour.tolist() == [5, 6, 7, 8][::step]


@pytest.mark.parametrize(
    ("clocks", "hours"),
    [("1:15 1:51 1:10 1:51 1:55", [6, 6, 7, 7, 7]), ("1:00 1:00 1:30 1:30", [6, 7, 6, 7]), ("1:10 1:40", [6, 6])],
)
def test_readings_at_any_minute_of_that_hour_are_told_apart(read, clocks, hours):
    frame = read(at_times(*(f"2024-11-03 0{clock}" for clock in clocks.split())), timezone=ZONE)
    assert frame["time"].dt.tz_convert("UTC").dt.hour.tolist() == hours


@pytest.mark.parametrize("ending", ["", "T00:00:00Z", "T00:00-06:00"])
def test_daily_readings_keep_their_dates_whatever_offset_they_carry(read, ending):
    frame = read(at_times(f"2024-06-01{ending}", f"2024-06-02{ending}"), timezone=ZONE)
    assert frame["time"].tolist() == pd.date_range("2024-06-01", periods=2, tz=ZONE).tolist()


def test_a_duration_is_a_value_and_another_time_is_not(read):
    frame = read("time,hour,sunset_time,travel_time,lat,lon\n2024-06-01 12:00Z,7,20:19,12.5,41.9,-87.6\n")
    assert list(frame) == ["lat", "lon", "time", "travel_time"]


def test_a_station_is_found_however_its_accent_is_saved(read):
    assert read("station,dt,temp\nZu\u0308rich,1717243200,1\n", "name,lat,lon\nZ\xfcrich,47.4,8.5\n")["lat"][0] == 47.4


def test_stations_are_found_in_a_second_table(read):
    readings = "Station;Time (UTC);temp\n7;2024-06-01 12:00;20,5\n12;2024-06-01 12:00;21\n13;2024-06-01 12:00;22\n"
    frame = read(readings, STATIONS)
    assert frame["lat"].fillna(0).tolist() == [41.9, 40.1, 0] and frame["temp"].tolist() == [20.5, 21, 22]
    assert read("origin,dt,temp\nPRAIRIE,1717243200,1\n", STATIONS)["lon"][0] == -88.2
    assert read("dt,temp\n1717243200,1\n", "name,lat,lon\nRoof,41°54'N,87°36'W\n")["lon"][0] == -87.6


def test_marks_of_missing_values_units_and_totals_are_no_readings(read):
    rows = "".join(f"{n},2024-06-01 1{n}:00Z,41.9,-87.6,{temp},\n" for n, temp in enumerate(["M", -9999, 999.9, 20]))
    frame = read(f",time,lat,lon,temp,\n,,deg,deg,C,\n{rows},Total,167.6,-350.4,20,\n", missing=["999.9"])
    assert frame["temp"].fillna(0).tolist() == [0, 0, 0, 20] and list(frame) == ["lat", "lon", "time", "temp"]


@pytest.mark.parametrize(
    ("readings", "stations", "zone", "message"),
    [
        (at_times("2024-06-01 12:00"), None, None, "give --readings-timezone"),
        (at_times("2024-06-01T00:00-05:00"), None, None, "give --readings-timezone"),
        (at_times("2024-03-10 01:00", "2024-03-10 02:00"), None, ZONE, "line 3: .* UTC-06:00"),
        (at_times("03/04/2024 12:00"), None, ZONE, "--readings-date-order"),
        ("station,dt,temp\na,1717243200,1\n", None, None, "--stations"),
        ("station,dt,temp\na,1717243200,1\n", STATIONS, None, "no station in 'station'"),
        ("station,dt,temp\n7,1717243200,1\n", STATIONS + "7,Moved,42,-87\n", None, "line 5: '7' is listed twice"),
        ("dt,lat,lon,temp\n1717243200,-122.3,47.6,1\n", None, None, "line 2: .* swapped"),
    ],
)
def test_an_unclear_file_names_the_cause(read, readings, stations, zone, message):
    with pytest.raises(GeosocialError, match=message):
        read(readings, stations, timezone=zone)


def test_the_command_joins_posts_and_says_why_some_have_no_reading(geosocial, tmp_path):
    posts, readings, stations, output = (tmp_path / f"{name}.csv" for name in ("posts", "weather", "sites", "out"))
    rows = ["=Hot in Chicago,,", "Hot here,41,-87.9", "Hot in Illinois,,", "Hot here,30,-90"]
    lines = [f"{n},2024-06-01T12:10Z,{row}" for n, row in enumerate(rows)]
    posts.write_text("\n".join(["id,time,text,lat,lon", *lines, ""]), encoding="utf-8")
    times = "2024-06-01 07:00"
    readings.write_text(f"station,time,temp,kind\n7,{times},20,1\n12,{times},30,2\n5,{times},0,3\n", encoding="utf-8")
    stations.write_text(STATIONS, encoding="utf-8")
    command = ["trends", "readings", posts, "--readings", readings, "--stations", stations, "--label-column", "Kind"]
    status, said = geosocial(*command, "--readings-timezone", ZONE, "--timezone", ZONE, "-o", output)
    joined = pd.read_csv(output)
    assert status == 0 and any("no position" in line and "'5'" in line for line in said)
    assert joined["match"].tolist() == ["measured", "interpolated", "place too wide", "no station in range"]
    assert joined["temp"][:2].round().tolist() == [20, 25] and joined["reading_kind"][:2].isin([1, 2]).all()
    assert (joined["time"][0], joined["text"][0]) == ("2024-06-01T07:10:00-05:00", "'=Hot in Chicago")
    assert (tmp_path / "out.png").stat().st_size
    for target in (readings, stations):
        status, said = geosocial(*command, "--readings-timezone", ZONE, "-o", target)
        assert status == 1 and "input" in said[-1]
