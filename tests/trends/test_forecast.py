import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends import Forecaster, forecast

WEEK = 168
HOURS = pd.date_range("2025-03-03", periods=5 * WEEK, freq="h")
STEP = np.arange(len(HOURS))
DAILY = 30 * np.exp(np.sin(2 * np.pi * STEP / 24))
FRIDAY_NIGHT = (HOURS.day_of_week == 4) & (HOURS.hour == 20)


def drawn(rates, index=HOURS):
    return pd.Series(np.random.default_rng(0).poisson(rates), index, float)


def relative_error(ahead, rates):
    return np.abs(ahead["expected"].to_numpy() - rates).sum() / np.sum(rates)


@pytest.mark.parametrize("combine", [True, False])
@pytest.mark.parametrize(
    ("rates", "pattern"),
    [
        (np.full(len(STEP), 20), "constant"),
        (10 + STEP / 5, "linear"),
        (DAILY, "periodic, every day"),
        (30 * np.exp(np.sin(2 * np.pi * STEP / 12.4)), "periodic, every 12.4 hours"),
        (2 + 80 * FRIDAY_NIGHT, "periodic spikes, every week"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_pattern_is_named_and_goes_on(rates, pattern, combine):
    counts = drawn(rates)
    ahead = forecast(counts[:-WEEK], steps=WEEK, combine=combine)
    assert ahead.attrs["pattern"] == pattern
    assert list(ahead) == ["expected", "low", "high"] and ahead.index.equals(HOURS[-WEEK:])
    assert relative_error(ahead, rates[-WEEK:]) < 0.1
    assert 0.7 < counts[-WEEK:].between(ahead["low"], ahead["high"]).mean() < (0.9 if rates.min() > 5 else 0.98)


def test_slow_swings_are_a_squared_exponential():
    counts = drawn(50 * np.exp(np.sin(STEP / 130) + np.sin(STEP / 57 + 1) / 2))
    assert forecast(counts).attrs["pattern"] == "squared exponential"


def test_weekends_differ_from_weekdays():
    rates = DAILY * np.where(HOURS.day_of_week < 5, 1, 0.3)
    assert relative_error(forecast(drawn(rates)[:-WEEK], WEEK), rates[-WEEK:]) < 0.1


def test_the_interval_of_a_spike_is_about_that_of_chance():
    peak = forecast(drawn(2 + 98 * (HOURS.hour == 20))).iloc[20]
    assert 70 < peak["low"] < 92 and 108 < peak["high"] < 135


@pytest.mark.parametrize("level", [0, 7, 0.25, 10**9])
def test_a_constant_series_stays(level):
    ahead = forecast(pd.Series(level, HOURS))
    assert ahead.to_numpy() == pytest.approx(level) and ahead.attrs["pattern"] == "constant"


def test_a_gap_is_unknown_whether_nan_or_absent():
    counts = drawn(DAILY).mask((STEP > 200) & (STEP < 700) | (STEP % 7 == 3))
    ahead = forecast(counts)
    assert relative_error(ahead, DAILY[:24]) < 0.1
    pd.testing.assert_frame_equal(forecast(counts.dropna()[::-1]), ahead)


def test_a_burst_does_not_shape_the_rhythm():
    counts = drawn(DAILY * np.where((STEP > 700) & (STEP < 706), 100, 1))
    assert relative_error(forecast(counts, WEEK), DAILY[:WEEK]) < 0.1


def test_a_new_hashtag_has_its_rhythm_and_a_dead_one_stays_dead():
    assert relative_error(forecast(drawn(DAILY * (STEP > 700))), DAILY[:24]) < 0.15
    assert forecast(drawn(DAILY * (STEP < 300)))["expected"].mean() < 1


def test_a_fading_crisis_is_not_drawn_back_to_its_mean():
    rates = DAILY * np.exp(-STEP / 75) * np.where(STEP < 20, 0.02, 2)
    assert forecast(drawn(rates)[:216])["expected"].sum() < 2 * rates[216:240].sum()


@pytest.mark.parametrize("start", ["2025-02-08", "2025-02-20", "2025-10-04", "2025-10-15"])
def test_a_rhythm_keeps_to_the_clock_when_it_changes(start):
    hours = pd.date_range(start, periods=5 * WEEK, freq="h", tz="America/New_York")
    counts = drawn(2 + 60 * (hours.hour == 9), hours)
    ahead = forecast(counts[:-WEEK], WEEK)
    assert ahead.index.equals(hours[-WEEK:])
    assert list(ahead.index[ahead["expected"] > 20].hour) == [9] * 7
    with_no_zone = forecast(counts.tz_localize(None)[:-WEEK], WEEK)
    assert list(with_no_zone.index[with_no_zone["expected"] > 20].hour) == [9] * 7


@pytest.mark.parametrize("hours", [2, 8])
@pytest.mark.parametrize("start", ["2025-02-20", "2025-03-01", "2025-10-15"])
def test_shifts_keep_to_the_clock_when_it_changes(start, hours):
    day = 24 // hours
    clock = pd.date_range(start, periods=21 * day, freq=f"{hours}h")
    shifts = clock.tz_localize("America/New_York", nonexistent="shift_forward")
    ahead = forecast(pd.Series(5 + 60 * (shifts.hour == 8), shifts)[: -7 * day], 7 * day)
    assert ahead.index.equals(shifts[-7 * day :])
    assert list(ahead.index[ahead["expected"] > 20].hour) == [8] * 7


def test_days_and_months_follow_the_calendar():
    days = pd.date_range("2025-02-17", periods=49, freq="D", tz="Europe/London")
    rates = np.tile([100, 100, 100, 100, 100, 30, 30], 7)
    ahead = forecast(drawn(rates, days)[:35], 14)
    assert ahead.index.equals(days[35:]) and relative_error(ahead, rates[35:]) < 0.1
    months = pd.date_range("2019-01", periods=72, freq="MS")
    ahead = forecast(drawn(100 + 60 * np.sin(months.month * np.pi / 6), months)[:60], 12)
    assert ahead.index.equals(months[60:]) and ahead.attrs["pattern"] == "periodic, every year"


def test_a_list_has_numbered_steps():
    ahead = forecast([1, 5, 2] * 6, 3)
    assert ahead["expected"].round().to_dict() == {18: 1, 19: 5, 20: 2}


def test_kernels_and_periods_can_be_given():
    counts = drawn(DAILY)
    assert forecast(counts, periods=["24h", WEEK]).attrs["pattern"] == "periodic, every day"
    assert {part["kernel"] for part in forecast(counts, kernels=["linear"]).attrs["kernels"]} == {"constant"}


def test_the_estimator_can_be_cloned():
    model = clone(Forecaster(combine=False)).fit(HOURS[:-WEEK], drawn(DAILY)[:-WEEK])
    assert model.pattern_ == "periodic, every day" and model.score(HOURS[-WEEK:], DAILY[-WEEK:]) > 0.98


@pytest.mark.parametrize(
    ("series", "options", "cause"),
    [
        ([1, 2, 3], {}, "too short to forecast: it needs 8 values, and has 3"),
        ([], {}, "too short"),
        ([np.nan] * 20, {}, "too short"),
        ([1] * 9 + [-2], {}, "has -2 at 9"),
        (["many"] * 9, {}, "must hold numbers"),
        (pd.Series(1, list("abcdefghi")), {}, "a time or a whole number"),
        (pd.Series(1, HOURS[:20].repeat(2)), {}, "several values"),
        (pd.Series(1, HOURS[0] + pd.to_timedelta(np.cumsum([7, 11, 18, 25, 9, 16, 31, 12]), "min")), {}, "evenly"),
        ([1] * 9, {"steps": 0}, "steps"),
        ([1] * 9, {"kernels": ["cubic"]}, "not a kernel"),
        ([1] * 9, {"periods": [7]}, "half the series"),
    ],
)
def test_bad_input_is_named(series, options, cause):
    with pytest.raises(GeosocialError, match=cause):
        forecast(series, **options)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 3) | st.integers(0, 10**6), min_size=8, max_size=80))
def test_any_counts_give_an_ordered_interval_above_zero(counts):
    ahead = forecast(counts, 30)
    assert np.isfinite(ahead.to_numpy()).all() and (np.diff(ahead[["low", "expected", "high"]], prepend=0) >= 0).all()


def test_the_command_forecasts_posts(geosocial, tmp_path):
    hours = HOURS[: 2 * WEEK]
    lunches = hours[hours.hour == 12].repeat(9)
    times = [*hours[(hours < "2025-03-10") | (hours >= "2025-03-12")].repeat(2), *lunches[lunches.day // 2 != 5]]
    texts = ["Back to the desk"] * (len(times) - 12 * 9) + ["Soup again #Lunch"] * 12 * 9
    pd.DataFrame({"time": times, "text": texts}).to_csv(posts := tmp_path / "posts.csv", index=False)
    status, said = geosocial("trends", "forecast", posts, "-o", tmp_path / "ahead.csv")
    assert status == 0 and any("taken as not collected: 48" in line for line in said)
    table = pd.read_csv(tmp_path / "ahead.csv", index_col=["term", "period"])
    assert table["expected"]["#lunch"].round()[lambda own: own > 0].to_dict() == {"2025-03-17T12:00:00+00:00": 9}
    assert table["expected"]["all posts"].sum() == pytest.approx(57, abs=1)
    assert (tmp_path / "ahead.png").read_bytes().startswith(b"\x89PNG")
    record = json.loads(next(tmp_path.glob("ahead*.json")).read_text("utf-8"))
    assert record["results"]["kernels"]["#lunch"][0]["every"] == "day"
    status, said = geosocial("trends", "forecast", posts, "--only", "#lnuch", "-o", tmp_path / "other.csv")
    assert status == 1 and "the nearest is '#lunch'" in said[-1] and not (tmp_path / "other.csv").exists()


@pytest.mark.parametrize("typed", ["Diseases", "diseas"])
def test_the_command_takes_a_word_or_its_stem(geosocial, tmp_path, typed):
    pd.DataFrame({"time": HOURS[:72], "text": "A disease"}).to_csv(posts := tmp_path / "posts.csv", index=False)
    assert geosocial("trends", "forecast", posts, "--only", typed, "-o", tmp_path / "ahead.csv")[0] == 0
    assert set(pd.read_csv(tmp_path / "ahead.csv")["term"]) == {"diseas"}


def test_the_command_sums_a_finer_series(geosocial, tmp_path):
    minutes = pd.date_range("2025-03-03 08:40", "2025-03-05 08:10", freq="10min", name="time")
    pd.Series(2, minutes, name="calls").to_csv(series := tmp_path / "calls.csv")
    command = "trends", "forecast", "--series", series, "-o", tmp_path / "ahead.csv"
    assert "--per hour" in geosocial(*command)[1][-1]
    assert "too short" in geosocial(*command, "--per", "day")[1][-1]
    assert geosocial(*command, "--per", "hour", "--steps", 3)[0] == 0
    assert pd.read_csv(tmp_path / "ahead.csv")["expected"].to_list() == [12] * 3
    assert "either posts, or" in geosocial("trends", "forecast", "-o", tmp_path / "none.csv")[1][-1]
