import json

import numpy as np
import pandas as pd
import pytest

from spacy_geosocial import trends
from spacy_geosocial.errors import GeosocialError

ZONE = "America/New_York"
ROUTINES = {"early": {7: "Gym", 9: "Office", 12: "Food", 19: "Home"}, "late": {9: "Food", 12: "Office", 19: "Bar"}}


def routines(start="2024-02-19", days=35, users=6, seed=0):
    """Each user keeps a routine on weekdays and walks at noon on the others, and skips a third of it."""
    chance, rows = np.random.default_rng(seed), []
    for day in pd.date_range(start, periods=days):
        for number in range(users):
            name = list(ROUTINES)[number % 2]
            for hour, kind in (ROUTINES[name] if day.weekday() < 5 else {12: "Park"}).items():
                if chance.random() > 1 / 3:
                    time = day + pd.Timedelta(hours=hour, seconds=int(chance.integers(3000)))
                    rows.append((f"{name}{number}", time.tz_localize(ZONE), kind))
    return pd.DataFrame(rows, columns=["user", "time", "kind"]).sort_values("time", ignore_index=True)


@pytest.fixture(scope="module")
def checkins():
    return routines()


@pytest.fixture
def read(tmp_path):
    def written(text, **options):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return trends.read_checkins(tmp_path / "in.csv", **options)

    return written


@pytest.mark.parametrize(
    ("at", "early", "late"), [("2024-03-25 09:20", "Office", "Food"), ("2024-03-30 12:20", "Park", "Park")]
)
def test_the_next_venue_follows_each_users_day_and_week(checkins, at, early, late):
    found = trends.next_venue(checkins, at, top=9)
    assert found[found["rank"] == 1].set_index("user")["kind"][["early0", "late1"]].tolist() == [early, late]
    assert np.allclose(found.groupby("user")["probability"].sum(), 1)


def test_later_check_ins_do_not_change_a_prediction(checkins):
    at = pd.Timestamp("2024-03-12 09:00", tz=ZONE)
    pd.testing.assert_frame_equal(trends.next_venue(checkins, at), trends.next_venue(checkins[checkins.time < at], at))


def test_habits_beat_the_markov_models(checkins):
    accuracy = trends.compare_next_venue(checkins)["accuracy"]
    assert accuracy["habits"] > 0.95 and accuracy.filter(like="Markov").max() < 0.8


def test_no_method_beats_chance_on_random_kinds():
    frame = routines(users=30)
    frame["kind"] = np.random.default_rng(1).integers(0, 4, len(frame))
    assert trends.compare_next_venue(frame)["accuracy"].between(0.17, 0.32).all()


def test_no_method_sees_the_check_in_that_it_predicts(checkins):
    """Whatever the last one's kind is, each method guesses the same, and so is right for just one kind."""
    last, hits = checkins["time"].iloc[-1], 0
    for kind in checkins["kind"].unique():
        changed = checkins.assign(kind=[*checkins["kind"][:-1], kind])
        hits += trends.compare_next_venue(changed, last)["accuracy"]
    assert hits.tolist() == [1] * 8


def with_offsets(frame):
    return frame.assign(time=frame.time.dt.tz_convert("UTC"), clock=frame.time.dt.tz_localize(None))


@pytest.mark.parametrize("at", ["2024-03-05 09:20", "2024-03-13 09:20"])
def test_offsets_give_what_the_zone_gives_on_each_side_of_a_change_of_the_clocks(at):
    """There are few check-ins after the change, and none by one user."""
    frame = routines(days=23, users=3)
    frame = frame[(frame.user != "late1") | (frame.time < "2024-03-09")]
    one, other = (trends.next_venue(given, at) for given in (frame, with_offsets(frame)))
    assert one.time[0] == other.time[0] and np.allclose(one["probability"], other["probability"], atol=1e-3)


def test_a_user_in_the_next_zone_keeps_their_own_clock():
    frame = with_offsets(routines("2024-04-01"))
    frame.loc[frame.user == "early0", "time"] += pd.Timedelta(hours=1)
    found = trends.next_venue(frame, "2024-05-06 08:50", top=1).set_index("user")["kind"]
    assert found[["early0", "early2"]].tolist() == ["Gym", "Office"]


@pytest.mark.parametrize("start", ["2024-02-12", "2024-10-07"])
def test_forecasts_keep_to_the_clock_when_it_changes(start):
    frame = routines(start, days=27, users=40)
    ahead = trends.forecast_checkins(frame, steps=72, kinds=["gym"])
    assert ahead["expected"].idxmax().hour == 7 and ahead["low"].min() >= 0
    assert ahead.index[0].utcoffset() != ahead.index[-1].utcoffset()


def test_an_outage_is_unknown_and_a_night_is_zero():
    frame = routines(users=40)
    counts = trends.count_checkins(frame[frame.time.dt.strftime("%m-%d") != "03-05"])
    assert counts.loc["2024-03-05"].isna().all(axis=None) and counts.iloc[[0, -1]].isna().all(axis=None)
    assert (counts.loc["2024-03-13 03:00"] == 0).all() and len(counts.loc["2024-03-10"]) == 23
    assert counts.loc["2024-03-13"].sum(axis=None) == (frame.time.dt.strftime("%m-%d") == "03-13").sum()


def test_dates_alone_are_counted_by_day(checkins):
    dated = checkins.assign(time=checkins.time.dt.tz_localize(None).dt.normalize())
    assert trends.count_checkins(dated, "day").sum(axis=None) == len(dated)
    with pytest.raises(GeosocialError, match="per day"):
        trends.count_checkins(dated)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda frame: trends.next_venue(frame[:5]), "too few check-ins"),
        (lambda frame: trends.next_venue(frame, "soon"), "is no time"),
        (lambda frame: trends.next_venue(frame, "09:20"), "is no time"),
        (lambda frame: trends.compare_next_venue(frame, "12/03/2024"), "no plain one"),
        (lambda frame: trends.next_venue(frame.drop(columns="user")), "no column 'user'"),
        (lambda frame: trends.compare_next_venue(frame, "2030-01-01"), "before and after"),
        (lambda frame: trends.forecast_checkins(frame[:4]), "too short"),
        (lambda frame: trends.forecast_checkins(frame, kinds=["Zoo"]), "kind 'Zoo'"),
    ],
)
def test_bad_input_names_its_cause(checkins, call, message):
    with pytest.raises(GeosocialError, match=message):
        call(checkins)


@pytest.mark.parametrize(
    ("header", "cells", "options"),
    [
        ("time", "2024-03-25T08:15:00-04:00", {}),
        ("timezoneOffset,utcTimestamp", "-240,Mon Mar 25 12:15:00 +0000 2024", {}),
        ("created_at,utc_offset", "1711368900,-04:00", {}),
        ("time,utc_offset", "2024-03-25 12:15,-14400", {"input_timezone": "UTC"}),
        ("local time,utc_offset", "2024-03-25 08:15,-4", {}),
        ("LocalTime,UTCTime", "2024-03-25 08:15,2024-03-25 12:15", {}),
        ("Date,Time", "25/03/2024,8:15 AM", {"timezone": ZONE}),
        ("year,month,day,hour,minute", "2024,3,25,8,15", {"timezone": ZONE}),
        ("time", "2024-03-25 12:15", {"timezone": ZONE, "input_timezone": "UTC"}),
    ],
)
def test_each_way_to_write_a_time_gives_its_moment_and_its_clock(read, header, cells, options):
    row = read(f"User ID,Category,{header}\n7,Gym,{cells}\n", **options).iloc[0]
    assert (row.user, row.kind, row.time) == ("7", "Gym", pd.Timestamp("2024-03-25 12:15Z"))
    assert row.get("clock", row.time.tz_localize(None)) == pd.Timestamp("2024-03-25 08:15")


def test_foursquares_layout_needs_no_header(read):
    line = f"5\t{'a1' * 12}\t{'b2' * 12}\tBakery\t40.1\t-73.2\t-240\tTue Apr 03 18:00:09 +0000 2012\n"
    row = read(line * 2).iloc[0]
    assert (row.user, row.kind, row.clock.hour) == ("5", "Bakery", 14)


def test_an_accent_is_one_letter_however_it_is_saved(read):
    frame = read("user,kind,time\nZo\xeb,Caf\xe9,2024-03-25 08:00\nZoe\u0308,Cafe\u0301,2024-03-25 09:00\n")
    assert frame[["user", "kind"]].to_numpy().tolist() == [["Zo\xeb", "Caf\xe9"]] * 2


def test_spellings_of_a_kind_are_one_and_totals_are_no_check_ins(read):
    rows = "".join(f"a;{kind};2024-03-25 12:00Z;-240\n" for kind in ("Food", "food ", "Food"))
    frame = read(f"Visits\n\nuser;kind;time;timezone offset\n{rows}Total;;;-720\n")
    assert frame["kind"].tolist() == ["Food"] * 3 and frame["clock"].dt.hour.tolist() == [8] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,time\na,2024-03-25 08:00", "--kind-column"),
        ("user,kind,n\na,Gym,3", "--time-column"),
        ("user,kind,time\na,Gym,03/04/2024 08:00", "--date-order"),
        ("user,kind,time\n1.77E+18,Gym,2024-03-25 08:00", "rounded"),
        ("user,kind,time,utc_offset\na,Gym,2024-03-25 08:00,-240", "UTC or local"),
        ("user,kind,time\na,Gym,2024-03-25 08:00Z\na,Gym,2024-03-25 09:00", "line 3: this time has no zone"),
    ],
)
def test_an_unclear_file_names_the_cause(read, text, message):
    with pytest.raises(GeosocialError, match=message):
        read(text + "\n")


def test_the_command_writes_three_tables_and_a_plot(checkins, geosocial, tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    checkins.replace({"Office": "=Office"}).to_csv(source, index=False)
    flags = ["--kind", "=office", "--at", "2024-03-25 09:20", "--top", "1", "-o", output]
    assert geosocial("trends", "checkins", source, *flags) == (0, [])
    ahead, venues = pd.read_csv(output), pd.read_csv(tmp_path / "out.next.csv", index_col="user")
    assert len(ahead) == 24 and ahead["period"][0].endswith("-04:00")
    assert venues.loc["early0", "kind"] == "'=Office" and (tmp_path / "out.png").stat().st_size
    assert pd.read_csv(tmp_path / "out.accuracy.csv")["method"][0] == "habits"
    assert json.loads(next(tmp_path.glob("out.csv*.json")).read_text("utf-8"))["results"]["checkins"] == len(checkins)
    assert geosocial("trends", "checkins", source, "-o", source)[0] == 1


def test_the_command_forecasts_without_users(checkins, geosocial, tmp_path):
    checkins[["time", "kind"]].to_csv(tmp_path / "in.csv", index=False)
    flags = ["--per", "day", "--steps", "7", "--timezone", ZONE, "-o", tmp_path / "out.csv"]
    status, said = geosocial("trends", "checkins", tmp_path / "in.csv", *flags)
    assert status == 0 and "no column of users" in said[0] and pd.read_csv(tmp_path / "out.next.csv").empty
    assert len(pd.read_csv(tmp_path / "out.csv")) == 7 * 6
