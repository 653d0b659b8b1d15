import numpy as np
import pandas as pd
import pytest

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends import bursts

HOURS = pd.date_range("2025-03-03", periods=22 * 24, freq="h", tz="UTC")
DAILY = np.exp(np.sin(2 * np.pi * np.arange(len(HOURS)) / 24))


def drawn(**rates):
    random = np.random.default_rng(0)
    return pd.DataFrame({name: random.poisson(rate, len(HOURS)) for name, rate in rates.items()}, HOURS)


def spans(found):
    return [(it.term, HOURS.get_loc(it.start), HOURS.get_loc(it.end)) for it in found.table.itertuples()]


def invented_posts():
    """Two an hour for four days, and a dozen on a boil notice in the last afternoon."""
    usual = [(hour, "Morning walk in Dallas #outside") for hour in HOURS[:96].repeat(2)]
    notice = [(HOURS[86] + pd.Timedelta(minutes=9 * n), f"=Notice {n} for Baytown #BoilWater") for n in range(12)]
    posts = pd.DataFrame(usual + notice, columns=["time", "text"])
    return posts.assign(id=posts.index.astype(str), author=[f"a{n % 5}" for n in posts.index])


def test_bursts_are_found_with_their_extent_and_the_strongest_first():
    counts = drawn(busy=50 * DAILY, rare=0.05, new=0, quiet=5 * DAILY)
    counts.iloc[500:503, 0] *= 6
    counts.iloc[510:515, 1] = 3
    counts.iloc[400, 2] = 30
    found = bursts(counts)
    assert spans(found) == [("busy", 500, 502), ("new", 400, 400), ("rare", 510, 514)]
    assert found.table["posts"].to_list() == [counts["busy"][500:503].sum(), 30, 15]
    assert found.table["expected"][1] == pytest.approx(50 * DAILY[500:503].sum(), rel=0.15)
    assert spans(bursts(counts, last=20)) == [("rare", 510, 514)]


def test_a_burst_is_one_across_rounds():
    counts = drawn(tag=20 * DAILY)
    counts.iloc[502:506] *= 10
    assert spans(bursts(counts["tag"], last=72)) == [("tag", 502, 505)]


def test_a_fading_crisis_that_flares_up_is_a_burst():
    step = np.arange(len(HOURS))
    counts = drawn(tag=60 * DAILY * np.exp(-step / 75) * np.where(step < 20, 0.01, 1))[:240]
    counts.iloc[-6:] += 40
    assert spans(bursts(counts, last=24, false_alarms=0.001)) == [("tag", 234, 239)]


def test_a_weekly_peak_is_no_burst_but_as_much_on_another_day_is():
    counts = drawn(tag=1 + 60 * ((HOURS.day_of_week == 0) & (HOURS.hour == 15)))
    assert bursts(counts, last=24).table.empty
    counts.iloc[-33] = 60
    assert spans(bursts(counts, last=48)) == [("tag", len(HOURS) - 33, len(HOURS) - 33)]


def test_many_small_weekly_peaks_are_no_bursts():
    week = np.where(np.random.default_rng(2).random(168) < 0.3, 600, 200)
    assert bursts(drawn(tag=np.resize(week, len(HOURS))), last=168, false_alarms=10).table.empty


def test_many_noisy_series_raise_no_alarm():
    random = np.random.default_rng(1)
    rates = np.outer(DAILY, np.geomspace(0.02, 100, 150)) * random.lognormal(0, 0.25, (len(HOURS), 150))
    assert bursts(pd.DataFrame(random.negative_binomial(rates, 0.5), HOURS), last=48).table.empty


def test_zeros_constants_and_gaps_are_no_bursts():
    counts = drawn(zero=0, gapped=20 * DAILY, late=9).assign(constant=40).astype(float)
    counts.iloc[300:490, 1] = counts.iloc[:500, 2] = counts.iloc[505:510] = np.nan
    assert bursts(counts, last=72).table.empty


def test_a_change_of_the_clocks_is_no_burst():
    hours = pd.date_range("2025-02-20", "2025-03-10 23:00", freq="h", tz="America/Chicago")
    assert bursts(pd.Series(2 + 80 * (hours.hour == 9), hours), last=72).table.empty


def test_days_are_watched_too():
    counts = pd.Series(np.tile([90, 100, 110, 100, 95, 20, 25], 6), pd.date_range("2025-03-03", periods=42))
    counts["2025-04-12"] = 110
    assert bursts(counts).table["start"].to_list() == [pd.Timestamp("2025-04-12")]


@pytest.mark.parametrize(
    ("counts", "options", "cause"),
    [
        (pd.Series(1, HOURS[:60]), {}, "too short to find bursts: it needs 48 periods"),
        (pd.Series(0.5, HOURS), {}, "fractions"),
        (pd.DataFrame(), {}, "too short"),
        (pd.Series(1, HOURS), {"false_alarms": 0}, "false alarms"),
        (pd.Series(1, HOURS), {"last": 0}, "last periods"),
        (pd.Series(1, HOURS), {"ratio": 0.5}, "ratio"),
    ],
)
def test_bad_input_is_named(counts, options, cause):
    with pytest.raises(GeosocialError, match=cause):
        bursts(counts, **options)


def test_the_end_of_an_outage_is_no_burst():
    times = HOURS[:120].append(HOURS[-24:]).repeat(8)
    posts = read_posts(pd.DataFrame({"time": times, "text": "Morning walk #outside"}))
    found = bursts(posts, terms="hashtags", last=24)
    assert found.table.empty and found.posts.empty and len(found.watched) == 24


PAST = HOURS[:-24]
SHARES_COLLECTED = {
    "for ten days": PAST < "2025-03-14",
    "every night": (PAST.hour >= 9) & (PAST.hour < 17),
    "every night, from and to mid-hour": np.interp(PAST.hour, [7.9, 9, 20, 21.1], [0, 1, 1, 0]),
    "for an hour a day": PAST.hour != 6,
    "on the same days each week": PAST.day_of_week > 1,
}


@pytest.mark.parametrize("off", SHARES_COLLECTED)
def test_a_collector_that_was_off_gives_no_burst_and_hides_none(off):
    rates = DAILY * np.append(SHARES_COLLECTED[off], np.ones(24))
    counts = drawn(first=20 * rates, second=10 * rates, third=4 * rates)
    counts.iloc[-20, 2] += 80
    assert spans(bursts(counts, last=24)) == [("third", len(HOURS) - 20, len(HOURS) - 20)]


def test_the_first_night_that_posts_are_collected_has_the_forecast_of_the_days():
    hours = HOURS[:144]
    times = hours[(hours.hour >= 8) | (hours >= "2025-03-08")].repeat(8).append(hours[[123]].repeat(60))
    found = bursts(read_posts(pd.DataFrame({"time": times, "text": "Morning walk #outside"})), terms="hashtags")
    assert spans(found) == [("#outside", 123, 123)] and found.table["expected"][1] == pytest.approx(8, abs=0.5)


@pytest.mark.parametrize("later", [0, 30, np.nan])
def test_later_days_change_no_burst(later):
    counts = drawn(tag=20 * DAILY, other=6 * DAILY, new=0)[:240].astype(float)
    counts.iloc[72:92] = 0
    counts.iloc[110, 0] += 200
    early = bursts(counts[:120], last=24).table
    counts.iloc[120:] = counts.iloc[120:] * later + later
    whole = bursts(counts).table
    assert len(early) == 1 and whole[whole["start"] == HOURS[110]].to_numpy().tolist() == early.to_numpy().tolist()


def test_a_stray_old_post_is_no_history():
    times = HOURS[:1].append(HOURS[-20:].repeat(8))
    with pytest.raises(GeosocialError, match="too short"):
        bursts(read_posts(pd.DataFrame({"time": times, "text": "Water is rising #flood"})), terms="hashtags")


def test_the_command_lists_bursts_and_their_posts(geosocial, tmp_path):
    invented_posts().to_csv(posts := tmp_path / "posts.csv", index=False)
    options = "--timezone", "Asia/Tokyo", "--area", "Texas"
    assert geosocial("trends", "bursts", posts, "-o", tmp_path / "bursts.csv", *options)[0] == 0
    table = pd.read_csv(tmp_path / "bursts.csv", index_col="term")
    named = [term for term in table.index if not term.startswith("class:")]
    assert named == ["#boilwater", "place:Baytown, Texas, United States"]
    burst = table.loc["#boilwater"]
    assert (burst["start"], burst["posts"], burst["authors"]) == ("2025-03-06T23:00:00+09:00", 12, 5)
    behind = pd.read_csv(tmp_path / "bursts.posts.csv").query(f"burst == {burst['burst']}")
    assert behind["text"].to_list() == [f"'=Notice {n} for Baytown #BoilWater" for n in range(12)]
    assert (tmp_path / "bursts.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("flags", "ending"), [([], "call [phone]"), (["--contacts"], "call 409-555-0142")])
def test_the_command_masks_contact_details(geosocial, tmp_path, flags, ending):
    invented_posts().replace("#BoilWater", "#BoilWater call 409-555-0142", regex=True).to_csv(tmp_path / "posts.csv")
    options = "--terms", "hashtags", "-o", tmp_path / "bursts.csv", *flags
    assert geosocial("trends", "bursts", tmp_path / "posts.csv", *options)[0] == 0
    assert pd.read_csv(tmp_path / "bursts.posts.csv")["text"].str.endswith(ending).sum() == 12


def test_the_command_writes_an_empty_table_for_a_quiet_series(geosocial, tmp_path):
    drawn(first=5, second=9).rename_axis("time")[:96].to_csv(series := tmp_path / "counts.csv")
    assert geosocial("trends", "bursts", "--series", series, "-o", tmp_path / "bursts.csv")[0] == 0
    table = pd.read_csv(tmp_path / "bursts.csv")
    assert table.empty and "chance" in table
