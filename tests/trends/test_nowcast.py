from datetime import UTC

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.cli import main
from spacy_geosocial.posts import Post
from spacy_geosocial.trends import Nowcaster, count_terms, nowcast, reference_terms
from spacy_geosocial.trends.nowcasting.nowcaster import METHODS
from spacy_geosocial.trends.rolling import score_lines, scores

REFERENCE = "Influenza brings a high fever and coughing.\n\nA sore\nthroat is common, and so are headaches."


def world(size=80, seed=0, noise=30):
    """A series, two terms that follow it, and terms that do not."""
    random, weeks = np.random.default_rng(seed), pd.date_range("2021-01-04", periods=size, freq="7D")
    rate = pd.Series(np.exp(1 + 0.7 * np.sin(np.arange(size) / 5) + random.normal(0, 0.15, size)), weeks)
    terms = pd.DataFrame(random.lognormal(0, 0.2, (size, noise)), weeks).add_prefix("noise")
    planted = {name: rate * random.lognormal(0, 0.05, size) for name in ("fever", "cough")}
    return terms.assign(**planted) / 100, rate


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_the_planted_terms(method):
    terms, rate = world()
    nowcaster = Nowcaster(terms, rate[:-3], method)
    estimates, reasons = nowcaster.estimates(), nowcaster.reasons()
    assert list(estimates) == ["expected", "low", "high"] and estimates.index.equals(rate.index[-3:])
    np.testing.assert_allclose(estimates["expected"], rate[-3:], rtol=0.15)
    assert (estimates["low"] < estimates["expected"]).all() and (estimates["expected"] < estimates["high"]).all()
    assert set(reasons[reasons["kind"] == "term"].index[:2]) == {"fever", "cough"}
    assert reasons["effect"].sum() == pytest.approx(estimates["expected"].iloc[-1])


def test_the_bootstrap_drops_terms_that_the_lasso_keeps_by_chance():
    kept = {
        method: sum(
            Nowcaster(*world(seed=seed), method).reasons().index.str.startswith("noise").sum() for seed in range(4)
        )
        for method in ("lasso", "bolasso")
    }
    assert kept["bolasso"] < kept["lasso"] / 2


@pytest.mark.parametrize("seed", range(4))
def test_terms_that_always_occur_together_change_no_lasso_estimate(seed):
    terms, rate = world(seed=seed)
    once, twice = (nowcast(table, rate[:-1], "lasso") for table in (terms, terms.join(2 * terms.add_suffix("s"))))
    np.testing.assert_allclose(twice, once)


def test_the_evaluation_has_baselines_and_an_honest_interval():
    terms, rate = world(200)
    rolled = Nowcaster(terms, rate).evaluate(delay=2, every=26)
    np.testing.assert_allclose(rolled["last_value"], rate.shift(2)[rolled.index])
    np.testing.assert_allclose(rolled["mean"], rate.expanding().mean().shift(2)[rolled.index])
    assert scores(rolled).loc["model", "error_removed"] > 60
    assert 70 < scores(rolled).loc["model", "coverage"] < 90


def test_noise_costs_the_blend_little_and_a_model_that_loses_says_so():
    terms, _ = world(120)
    walk = pd.Series(np.random.default_rng(1).normal(size=120).cumsum(), terms.index)
    assert scores(Nowcaster(terms, walk).evaluate()).loc["model", "error_removed"] > -8
    lines = score_lines(Nowcaster(terms, walk, "lasso").evaluate(every=40))
    assert [line[:10].strip() for line in lines[1:4]] == ["model", "last value", "mean"]
    assert lines[-1] == "The model did no better than the last value."


@pytest.mark.parametrize(("method", "delay"), [*((method, 1) for method in METHODS), ("blend", 3)])
def test_changing_the_future_changes_no_earlier_estimate(method, delay):
    terms, rate = world(50)
    terms = terms.assign(newcomer=0.0)
    terms.iloc[20], rate.iloc[23] = np.nan, np.nan
    other_terms, other_rate, now = terms.copy(), rate.copy(), 33
    other_terms.iloc[now + 1 :] = 5 * other_terms.iloc[now + 1 :] + 1
    other_rate.iloc[now - delay + 1 :] *= -7
    first, second = Nowcaster(terms, rate, method), Nowcaster(other_terms[:-4], other_rate, method)
    before, after = (nowcaster.evaluate(delay).drop(columns="actual") for nowcaster in (first, second))
    pd.testing.assert_frame_equal(before[: rate.index[now]], after[: rate.index[now]], rtol=1e-7)
    pd.testing.assert_frame_equal(first.estimates(), second.estimates(), rtol=1e-7)
    assert before["expected"][rate.index[now + 1]] != pytest.approx(after["expected"][rate.index[now + 1]])


def test_the_evaluation_is_of_what_a_user_would_have_got():
    terms, rate = world(20)
    rolled = Nowcaster(terms, rate).evaluate(every=1)
    np.testing.assert_allclose(rolled[["expected", "low", "high"]][-1:], nowcast(terms, rate[:-1]))


def posts_of(shares, each=100):
    """Each word is in its share of a day's posts."""
    for day, row in shares.iterrows():
        for number in range(each):
            words = [word for word, share in row.items() if number < share * each]
            yield Post(f"{day:%j}-{number}", ", ".join(["hello", *words]), day.to_pydatetime().replace(tzinfo=UTC))


@pytest.fixture(scope="module")
def coincidence():
    """A film follows the flu better than fever does, until the last day."""
    _, rate = world(40)
    rate.index = pd.date_range("2009-06-01", periods=40)
    fever = rate / 16 * np.random.default_rng(2).lognormal(0, 0.08, 40)
    return pd.DataFrame({"fever": fever, "potter": [*rate[:-1] / 16, 1]}), rate


@pytest.mark.parametrize("method", METHODS)
def test_reference_texts_keep_a_coincidence_out(coincidence, method):
    shares, rate = coincidence
    counts = count_terms(posts_of(shares))
    misled, guarded = (Nowcaster(counts, rate[:-1], method, chosen) for chosen in (None, reference_terms(REFERENCE)))
    assert misled.reasons().query("kind == 'term'").index[0] == "potter"
    assert misled.estimates()["expected"].item() > 1.4 * rate.iloc[-1]
    assert list(guarded.reasons().query("kind == 'term'").index) == ["fever"]
    assert guarded.estimates()["expected"].item() == pytest.approx(rate.iloc[-1], rel=0.2)


def test_reference_texts_give_pairs_and_hashtags():
    terms = reference_terms([REFERENCE], "bigrams,hashtags")
    assert {"sore throat", "high fever", "#influenza", "#sorethroat"} <= terms and "cough sore" not in terms


def test_the_blend_learns_a_yearly_peak():
    weeks = pd.date_range("2018-01-01", periods=261, freq="7D")
    rate = pd.Series(np.random.default_rng(0).normal(10, 0.2, 261), weeks) + 5 * (weeks.isocalendar().week == 52)
    terms = world(261)[0].set_axis(weeks)
    dated, numbered = nowcast(terms, rate[:-1]), nowcast(*(part.reset_index(drop=True) for part in (terms, rate[:-1])))
    assert dated["expected"].item() > numbered["expected"].item() + 0.5


def test_periods_with_no_posts_or_no_past():
    terms, rate = world(40)
    terms.iloc[-1] = np.nan
    blend, lasso = (nowcast(terms, rate[2:-1], method)["expected"] for method in ("blend", "lasso"))
    assert blend.isna().tolist() == [True, True, False] and lasso.isna().all()


def test_the_interval_widens_as_the_last_value_recedes():
    terms, _ = world(120)
    walk = pd.Series(100 + np.random.default_rng(1).normal(size=120).cumsum(), terms.index)
    widths = nowcast(terms, walk[:80]).eval("high - low")
    assert widths.notna().all() and widths.iloc[-1] > 2 * widths.iloc[0]


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(30),
        pd.period_range("2020-01", periods=30, freq="M"),
        pd.date_range("2024-03-30 12:00", periods=30, freq="h", tz="Europe/Berlin"),
    ],
)
def test_any_index_order_and_unit_will_do(index):
    terms, rate = (part.set_axis(index) for part in world(30))
    estimates = nowcast(terms, rate.iloc[:-1])
    assert list(estimates.index) == [index[-1]]
    np.testing.assert_allclose(nowcast(1e4 * terms[::-1], 1e6 * rate.iloc[-2::-1]), 1e6 * estimates)


@settings(max_examples=16)
@given(
    st.lists(st.sampled_from([0, 0, 1, 7, 1e6]), min_size=16, max_size=16),
    st.lists(st.sampled_from([0, 0, 0.5, -1]), min_size=16, max_size=16),
    st.sampled_from(METHODS),
)
def test_odd_series_get_finite_ordered_estimates(values, term, method):
    terms = pd.DataFrame({"a": term, "same": term, "flat": 1.0})
    estimates = nowcast(terms, pd.Series(values[:13]), method)
    assert np.isfinite(estimates).all(axis=None) and estimates.eval("0 <= low <= expected <= high").all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rate: rate[:5], "too short: it has 5 values, and 12 are needed"),
        (lambda rate: rate.shift(freq="700D"), "does not overlap the posts: the series runs from 2022-12-05"),
        (lambda rate: rate.shift(freq="1D"), "no period has both"),
        (lambda rate: rate.shift(freq="175D"), "the overlap is too short: 5 periods"),
        (lambda rate: pd.concat([rate, rate[3:4]]), "repeats the date 2021-01-25"),
        (lambda rate: rate.tz_localize("UTC"), "by times with a zone, and the terms by dates with no zone"),
        (lambda rate: rate.set_axis(rate.index.astype(str)), "pandas.to_datetime"),
        (lambda rate: rate * np.inf, "infinite"),
        (list, "one pandas Series"),
    ],
)
def test_a_series_that_cannot_be_used_gets_a_clear_message(change, message):
    terms, rate = world(30)
    with pytest.raises(GeosocialError, match=message):
        nowcast(terms, change(rate))


@pytest.fixture
def command(tmp_path, coincidence, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(post.time, post.text) for post in posts_of(coincidence[0], 40)]
    pd.DataFrame(rows, columns=["time", "text"]).to_csv("posts.csv", index=False)

    def run(rate, *flags):
        rate.rename("$rate_$").to_csv("series.csv", index_label="date")
        return main(
            ["trends", "nowcast", "posts.csv", "--series", "series.csv", "-o", "now.csv", *flags]
        ), capsys.readouterr()

    return run


def test_the_command_goes_from_two_files_to_a_table_and_a_plot(command, coincidence, tmp_path):
    rate = coincidence[1]
    page = f"<html><script>var potter</script><body><p>{REFERENCE}</p></body></html>"
    (tmp_path / "flu.html").write_text(page, encoding="utf-8")
    status, printed = command(rate[:-2], "--reference", "flu.html", "--plot", "now.svg")
    assert status == 0
    for said in ("last value", "mean", "own past", "Estimate for 2009-07-10", "Terms behind 2009-07-10: fever"):
        assert said in printed.out
    table, reasons = pd.read_csv("now.csv"), pd.read_csv("now.terms.csv")
    assert table["actual"].isna().tolist() == [False] * 26 + [True] * 2 and set(table["posts"]) == {40}
    assert table["expected"].iloc[-1] == pytest.approx(rate.iloc[-1], rel=0.2)
    assert table["expected"].iloc[-1] == pytest.approx(reasons["effect"].sum())
    assert ">fever<" in (tmp_path / "now.svg").read_text("utf-8")


def test_the_command_takes_hours_on_the_users_clock(command, coincidence):
    hours = pd.date_range("2024-03-30 12:00", periods=40, freq="h", tz="Europe/Berlin")
    pd.DataFrame({"time": hours, "text": "fever"}).to_csv("posts.csv", index=False)
    status, printed = command(coincidence[1].set_axis(hours.tz_localize(None))[:-1], "--timezone", "Europe/Berlin")
    assert status == 0 and "Estimate for 2024-04-01T04:00:00+02:00" in printed.out


@pytest.mark.parametrize(
    ("part", "said"), [(slice(12), "there is no evaluation"), (slice(None), "already has a value for 2009-07-10")]
)
def test_the_command_does_what_it_can_with_little_or_all_of_the_series(command, coincidence, part, said):
    status, printed = command(coincidence[1][part])
    assert status == 0 and said in printed.out + printed.err and "Terms behind 2009-07-10" in printed.out


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda rate: rate[:5], [], "too short"),
        (lambda rate: rate.shift(freq="365D"), [], "does not overlap"),
        (lambda rate: pd.concat([rate, rate[:1]]), [], "is repeated from line 2"),
        (lambda rate: rate, ["--reference", "absent.txt"], "absent.txt: no such file"),
        (lambda rate: rate, ["--reference", "series.csv"], "none of the candidate terms"),
        (lambda rate: rate, ["-o", "series.csv"], "input"),
        (lambda rate: rate, ["--where", "date=1", "--where", "date=2"], "one column two values"),
    ],
)
def test_the_command_refuses_and_writes_nothing(command, coincidence, tmp_path, change, flags, message):
    status, printed = command(change(coincidence[1]), *flags)
    assert status == 1 and message in printed.err.splitlines()[-1]
    assert {path.name for path in tmp_path.iterdir()} == {"posts.csv", "series.csv"}
