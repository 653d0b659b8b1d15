import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import distance_km, travel
from spacy_geosocial.posts import Post
from spacy_geosocial.run import annotate
from spacy_geosocial.trends.readings import geohash, join_readings, post_positions

NOON = pd.Timestamp("2024-06-01 12:00", tz="UTC")
HOME = 40.0, -100.0
MILE = 1.609344


def station(name, km=0, bearing=0, hours=(0,), origin=HOME, **values):
    lat, lon = travel(*origin, km, bearing)
    times = NOON + pd.to_timedelta(list(hours), unit="h")
    return pd.DataFrame({"station": name, "time": times, "lat": lat, "lon": lon, **values})


def posts(times=(NOON,), point=HOME, **columns):
    return pd.DataFrame({"time": times, "lat": point[0], "lon": point[1], **columns})


def joined(*stations, point=HOME, **settings):
    return join_readings(posts(point=point), pd.concat(stations), **{"precision": 9} | settings).iloc[0]


def test_the_nearest_station_that_covers_a_post_gives_its_own_reading():
    row = joined(station("far", 20, temp=30), station("near", 10, 180, temp=20))
    assert (row.temp, row.temp_from, row.match, row.station, row.station_km) == (20, "near", "measured", "near", 10)


@pytest.mark.parametrize(
    ("miles", "match"),
    [(29.9, "measured"), (30.1, "interpolated"), (99.9, "interpolated"), (100.1, "no station in range")],
)
def test_a_station_covers_thirty_miles_and_reaches_a_hundred(miles, match):
    row = joined(station("a", miles * MILE, temp=20))
    assert row.match == match
    assert pd.isna(row.temp) == pd.isna(row.temp_from) == (miles > 100)


def test_beyond_the_cover_the_nearest_three_are_weighted_by_inverse_square_distance():
    row = joined(
        *(station(f"s{km}", km, km, temp=temp) for km, temp in [(60, 10), (120, 20), (120.001, 40), (150, 99)])
    )
    assert row.temp == pytest.approx((4 * 10 + 20 + 40) / 6, abs=0.01)
    assert (row.temp_from, row.match, row.station) == ("interpolated", "interpolated", "s60")


def test_the_nearest_reading_in_time_is_taken_and_none_from_across_a_gap():
    times = NOON + pd.to_timedelta([-91, 29, 30, 31, 150, 151, 600], unit="min")
    result = join_readings(posts(times), station("a", hours=[0, 1, 10], temp=[1, 2, 3]))
    assert result["temp"].fillna(0).tolist() == [0, 1, 1, 2, 2, 0, 3]
    assert result["match"][5] == "no reading then"


def test_a_silent_station_gives_way_however_many_are_silent():
    silent = [station(f"s{n}", 1 + n / 10, hours=[-24], temp=0) for n in range(70)]
    assert joined(*silent, station("awake", 40, temp=7)).temp_from == "awake"
    assert joined(*silent, station("awake", 60, temp=7)).match == "interpolated"


def test_each_value_has_its_own_source():
    near = station("near", 5, hours=[-9, -6, 0], temp=[1, 2, np.nan], rain=0.5)
    row = joined(near, station("far", 20, temp=9, rain=3), station("air", 90, ozone=41))
    assert (row.rain, row.temp, row.ozone) == (0.5, 9, 41)
    assert (row.rain_from, row.temp_from, row.ozone_from, row.match) == ("near", "far", "interpolated", "interpolated")


def test_a_gust_is_not_borrowed_from_another_hour_or_station():
    hours = range(-3, 3)
    near, far = station("near", 5, hours=hours, gust=[None, None, 30, None, None, None]), station("far", 9, gust=[50])
    row = joined(near.astype({"gust": float}), far)
    assert pd.isna(row.gust) and (row.match, row.station) == ("measured", "near")


@pytest.mark.parametrize("header", ["wind_dir", "HourlyWindDirection", "Wind direction (°)", "wind_deg", "drct"])
def test_directions_are_averaged_round_the_circle(header):
    row = joined(station("a", 60, **{header: 340}), station("b", 60, 180, **{header: 30}))
    assert row[header] == pytest.approx(5, abs=0.01)


def test_opposite_winds_and_calms_give_no_direction():
    east, calm = station("a", 60, wind_dir=90, wind_speed=8), station("b", 60, 180, wind_dir=0, wind_speed=0)
    assert pd.isna(joined(east, station("c", 60, 90, wind_dir=270, wind_speed=8)).wind_dir)
    assert pd.isna(joined(calm).wind_dir)
    assert joined(east, calm, values=["wind_dir"]).wind_dir == 90


def test_text_codes_and_truth_values_come_from_the_nearest_station():
    near = station("a", 60, sky="fog", weather_code=45, icy=True, alert=1, swell=350)
    far = station("b", 61, 180, sky="sun", weather_code=0, icy=False, alert=4, swell=10)
    row = joined(near, far, labels=["alert"], angles=["swell"])
    assert (row.sky, row.weather_code, row.icy, row.alert, row.sky_from) == ("fog", 45, True, 1, "interpolated")
    assert row.swell > 359


@pytest.mark.parametrize("point", [(-17.0, 179.95), (-17.0, -180.0), (-17.0, 180.0), (89.95, 10.0), (90, 0), (-90, 0)])
def test_the_date_line_and_the_poles_part_nothing(point):
    origin = (min(max(point[0], -89.999), 89.999), point[1])
    stations = [station(f"s{bearing}", 30 + bearing / 90, bearing, origin=origin, temp=1) for bearing in (0, 90, 270)]
    for one in stations:
        assert joined(one, point=point).station_km == pytest.approx(distance_km(*point, *one.iloc[0, 2:4]), abs=0.1)


def test_longitudes_may_run_to_360():
    assert joined(station("a", temp=1).assign(lon=260.0)).station_km == 0


def test_the_hour_that_the_clocks_repeat_has_two_readings():
    hours = pd.date_range("2024-11-03 04:00", periods=4, freq="h", tz="UTC")
    readings = station("a", hours=range(4), temp=range(4)).assign(time=hours.tz_convert("America/New_York"))
    assert join_readings(posts(hours.tz_convert("Asia/Tokyo")), readings)["temp"].tolist() == [0, 1, 2, 3]


def test_daily_readings_hold_for_their_local_day_even_one_of_25_hours():
    days = pd.date_range("2024-11-02", periods=2, tz="America/Chicago")
    times = pd.to_datetime(["2024-11-03 04:59", "2024-11-03 05:00", "2024-11-04 05:59", "2024-11-04 06:00"], utc=True)
    result = join_readings(posts(times), station("a", hours=[0, 1], rain=[2, 3]).assign(time=days))
    assert result["rain"].fillna(0).tolist() == [2, 3, 3, 0]


def test_posts_with_bare_dates_get_that_dates_reading_and_no_hourly_one():
    days = pd.date_range("2024-06-01", periods=3)
    dated, hourly = posts(days.tz_localize("UTC")), station("a", hours=range(3), rain=[1, 2, 3])
    assert join_readings(dated, hourly.assign(time=days.tz_localize("America/Chicago")))["rain"].tolist() == [1, 2, 3]
    with pytest.raises(GeosocialError, match="need daily readings"):
        join_readings(dated, hourly)


def test_a_station_that_moved_is_where_it_was_at_the_time():
    assert joined(station("buoy", 1, hours=[-48], temp=1), station("buoy", 500, temp=2)).match == "no reading then"


def test_a_later_row_corrects_an_earlier_one_but_many_are_refused():
    assert joined(station("a", hours=[0, 0, 1], temp=[1, 2, 3])).temp == 2
    with pytest.raises(GeosocialError, match="'a' has different readings for one time"):
        joined(station("a", hours=[0, 0, 1, 1], temp=[1, 2, 3, 4]))


def test_posts_keep_their_order_index_and_columns_and_say_why_they_have_no_reading():
    frame = posts([NOON, pd.NaT, NOON, NOON, NOON, NOON], kind=["city", "city", "region", "country", "natural", None])
    frame = frame.assign(radius_km=[60, 5, 20, 20, 900, None], lat=[40, 40, 40, 40, 40, None]).set_axis(list("zzyxwv"))
    result = join_readings(frame, station("a", temp=1))
    pd.testing.assert_frame_equal(result[frame.columns], frame)
    assert result["match"].tolist() == ["measured", "no time", *["place too wide"] * 3, "no place"]
    assert result["temp"].count() == 1


def test_no_posts_and_no_values_give_empty_results():
    assert join_readings([], station("a", temp=1)).empty
    assert joined(station("a", temp=np.nan, sky=None)).match == "no reading then"


def test_a_post_is_at_its_geotag_else_at_the_place_that_it_is_about(nlp):
    texts = ["Snow in Denver, Colorado", "Snow in Colorado", "Snow in Canada", "Snow again"]
    written = [Post(str(n), text, NOON) for n, text in enumerate(texts)]
    written += [Post("4", texts[0], NOON, geotag=HOME), Post("5", texts[0], NOON, box=(-109, 37, -102, 41))]
    written += [
        Post("6", "Snow", NOON, box=(-109, 37, -102, 41)),
        Post("7", "Snow", NOON, box=(-105.1, 39.6, -104.8, 39.8)),
    ]
    records = list(annotate(nlp, written))
    centres = {"den": (39.85, -104.67), "home": HOME, "state": (39, -105.5)}
    readings = pd.concat(station(name, origin=point, temp=1) for name, point in centres.items())
    result = join_readings(records, readings)
    assert result["station"].astype(object).fillna(result["match"]).tolist() == [
        *["den", "place too wide", "place too wide", "no place"],
        *["home", "den", "place too wide", "den"],
    ]
    assert post_positions(records, "mentions")["place"][4] == "Denver"
    assert post_positions(records, "geotag")["lat"].count() == 4


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda frame: frame.assign(time=NOON.tz_localize(None)), {}, "have no zone"),
        (lambda frame: frame.assign(time="noon"), {}, "to_datetime"),
        (lambda frame: frame.assign(lat=-100), {}, "swapped"),
        (lambda frame: frame.assign(lat="north"), {}, "must be numbers"),
        (lambda frame: frame.assign(match=1), {}, "two columns named 'match'"),
        (lambda frame: frame.drop(columns="lon"), {}, "no column 'lon'"),
        (lambda frame: frame.drop(columns="temp"), {}, "no column of values"),
        (lambda frame: frame[:0], {}, "no reading has"),
        (lambda frame: frame, {"values": ["rain"]}, "no column 'rain'"),
        (lambda frame: frame, {"cover_km": 500}, "between 0 and the range"),
        (lambda frame: frame, {"nearest": 0}, "1 to 20"),
        (lambda frame: frame, {"minutes": -1}, "0 or more"),
        (lambda frame: frame, {"precision": 2}, "4 to 12"),
    ],
)
def test_bad_input_names_its_cause(change, settings, message):
    with pytest.raises(GeosocialError, match=message):
        joined(change(station("a", temp=1)), **settings)


def test_cells_have_the_standard_names():
    cells = geohash.cells_of(np.array([57.64911, -90, 90]), np.array([10.40744, -180, 179.999999999]), 11)
    assert geohash.names_of(cells, 11).tolist() == ["u4pruydqqvj", "0" * 11, "z" * 11]


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_a_point_is_near_the_centre_of_its_cell(lat, lon):
    centre = geohash.centres_of(geohash.cells_of(np.array([lat]), np.array([lon]), 6), 6)
    assert distance_km(lat, lon, centre[0][0], centre[1][0]) < 0.7


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([HOME, (0, 179.9), (89.5, 0)]))
def test_the_join_agrees_with_trying_every_reading(seed, origin):
    chance = np.random.default_rng(seed)
    places = [(chance.uniform(0, 250), chance.uniform(0, 360)) for _ in range(40)]
    readings = pd.concat(
        station(f"s{n}", *place, hours=chance.uniform(0, 24, 3), origin=origin, temp=chance.normal(size=3))
        for n, place in enumerate(places[:20])
    )
    points = np.array([travel(*origin, *place) for place in places[20:]])
    frame = posts(NOON + pd.to_timedelta(chance.uniform(0, 24, 20), unit="h"), points.T)
    for post in join_readings(frame, readings, precision=12).itertuples():
        nearest = {}
        for reading in sorted(readings.itertuples(), key=lambda reading: -abs(reading.time - post.time)):
            km = distance_km(post.lat, post.lon, reading.lat, reading.lon)
            if abs(reading.time - post.time) <= pd.Timedelta(minutes=90) and km <= 100 * MILE:
                nearest[km] = reading.temp
        used = sorted(nearest)[: 1 if min(nearest, default=0) <= 30 * MILE else 3]
        expected = np.average([nearest[km] for km in used], weights=np.power(used, -2.0)) if used else np.nan
        assert post.temp == pytest.approx(expected, abs=1e-4, nan_ok=True)
