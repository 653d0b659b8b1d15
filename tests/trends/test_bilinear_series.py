import json
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from spacy_geosocial.cli import main
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.trends import BEN, BGGR, LEN, explain_series, weightiest_posts
from spacy_geosocial.trends.bilinear.groups import groups_in_posts, groups_in_table
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.rolling import scores

DAYS = pd.date_range("2024-01-01", periods=64)
WORDS = ["flood", "lunch", "train", "music", "garden", "film"]
SIDES = {"gauge": "north", "cook": "north", "rider": "south", "singer": "south"}


def invented(seed=0):
    """Everyone posts of floods, and the river follows only what one account posts."""
    random = np.random.default_rng(seed)
    posts, floods = [], []
    for day in DAYS:
        for author in SIDES:
            words = random.choice(WORDS, 8, p=random.dirichlet(np.ones(len(WORDS))))
            time = day.to_pydatetime() + timedelta(hours=12)
            posts += [Post(f"{author}-{day:%j}-{at}", str(word), time, author=author) for at, word in enumerate(words)]
            floods += [(words == "flood").sum()] * (author == "gauge")
    return posts, pd.Series(floods + random.normal(0, 0.1, len(DAYS)), DAYS, name="river")


POSTS, RIVER = invented()


@pytest.fixture(scope="module")
def counts():
    return count_terms(POSTS, author=True)


@pytest.fixture(scope="module")
def found(counts):
    return explain_series(counts, RIVER[:-4], first=40)


def test_it_shows_the_planted_author_word_and_posts(found):
    assert (found.authors["author"][0], found.words["word"][0]) == ("gauge", "flood")
    top = weightiest_posts(found, POSTS, most=5)
    assert top[["author", "text"]].to_numpy().tolist() == [["gauge", "flood"]] * 5
    assert top["contribution"].to_numpy() == pytest.approx(1, abs=0.15)


def test_the_posts_contributions_add_up_to_the_estimates(counts):
    found = explain_series(counts, RIVER[:-12], first=45, past=False)
    every = weightiest_posts(found, POSTS, most=len(POSTS))
    sums = every.groupby("period")["contribution"].sum().reindex(found.estimates.index, fill_value=0)
    assert found.estimates["expected"].tolist() == pytest.approx((sums + found.model.intercept_[0]).tolist())


def test_it_estimates_the_periods_that_the_series_lacks(found):
    assert found.estimates.index.tolist() == DAYS[-4:].tolist()
    assert found.estimates["expected"].tolist() == pytest.approx(RIVER[-4:].tolist(), abs=0.4)
    assert found.estimates.eval("low < expected < high").all()
    assert scores(found.rolled).loc["model", "error_removed"] > 80


def test_posts_from_before_the_series_are_not_listed():
    posts = [Post("early", "flood", DAYS[0].to_pydatetime() - timedelta(30), author="gauge"), *POSTS]
    found = explain_series(count_terms(posts, author=True), RIVER, BEN(0.1), first=55)
    assert weightiest_posts(found, posts)["period"].min() >= DAYS[0]


def test_a_period_with_few_posts_has_a_wider_interval():
    found = explain_series(count_terms(POSTS[:-30], author=True), RIVER[:-2], BEN(0.1), first=50, past=False)
    whole, partial = found.estimates["high"] - found.estimates["low"]
    assert partial == pytest.approx(4 * whole)


def test_news_of_every_period_since_the_last_value_adds_up(counts):
    level = (RIVER - RIVER.mean()).cumsum() + np.arange(len(DAYS))
    found = explain_series(counts, level[:-6], first=45)
    assert found.uses_past
    assert found.estimates["expected"].tolist() == pytest.approx(level[-6:].tolist(), abs=1)
    assert (found.estimates["high"] - found.estimates["low"]).is_monotonic_increasing


@pytest.mark.parametrize(("model", "delay"), [(LEN(), 1), (BEN(), 3), (BGGR(), 1)], ids=repr)
def test_changing_the_future_changes_no_earlier_estimate(model, delay):
    def rolled(posts, river):
        counts = count_terms(posts, region=lambda post: SIDES.get(post["author"], "north"), author=True)
        both = pd.DataFrame({"river": river, "total": river.cumsum()})
        return explain_series(counts, both[:56], model, first=40, delay=delay).rolled.drop(columns="actual")

    today = DAYS[51]
    later = [
        replace(post, text=f"{post.text} hail", author=f"a{post.author}")
        for post in invented(1)[0]
        if post.time >= today + timedelta(1)
    ]
    posts = [post for post in POSTS if post.time < today + timedelta(1)] + later
    before = rolled(POSTS, RIVER)
    after = rolled(posts, RIVER.where(today - timedelta(delay) >= DAYS, 100 - RIVER))
    assert before.loc[today].notna().all(axis=None)
    pd.testing.assert_frame_equal(before[:today], after[:today])
    assert not np.allclose(before["expected"], after["expected"])


def test_a_period_with_no_posts_has_no_estimate():
    quiet = {DAYS[50].date(), DAYS[-2].date()}
    counts = count_terms([post for post in POSTS if post.time.date() not in quiet], author=True)
    found = explain_series(counts, RIVER[:-3], BEN(0.1), first=45)
    assert found.rolled.index[found.rolled["expected"].isna()].tolist() == [DAYS[50]]
    assert found.estimates.index.tolist() == [DAYS[-3], DAYS[-1]]


@pytest.mark.parametrize(
    ("series", "message"),
    [
        (RIVER[:10], "too short"),
        (RIVER.shift(400, "D"), "does not overlap the posts"),
        (RIVER.shift(55, "D"), "overlap is too short"),
        (pd.concat([RIVER, RIVER[5:6]]), "repeats the day of 2024-01-06"),
        (pd.DataFrame({"north": RIVER[::2], "south": RIVER[1::2]}), "0 periods have a value of every series"),
        (RIVER.reset_index(drop=True), "whose index is dates"),
        (RIVER.where(RIVER < 3, np.inf), "finite"),
    ],
)
def test_a_series_that_cannot_be_used_gets_a_message(counts, series, message):
    with pytest.raises(GeosocialError, match=message):
        explain_series(counts, series)


def test_counts_without_authors_are_refused():
    with pytest.raises(GeosocialError, match="no post has an author"):
        explain_series(count_terms(POSTS), RIVER)


def test_groups_are_found_however_they_are_spelled(tmp_path):
    group_of = groups_in_posts("side")
    assert [group_of({"source": {"Side": side}}) for side in ("North", " north", None)] == ["North", "North", ""]
    (tmp_path / "groups.csv").write_text("user_id,group\n42.0,North\n", "utf-8")
    assert groups_in_table(tmp_path / "groups.csv")({"author_id": "42"}) == "North"


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(post.id, post.time, post.author, SIDES[post.author], f"={post.text}") for post in POSTS]
    pd.DataFrame(rows, columns=["id", "created_at", "author", "side", "text"]).to_csv("posts.csv", index=False)
    RIVER[:-2].rename("north").rename_axis("date").to_csv("river.csv")
    (tmp_path / "groups.csv").write_text("Handle;Side\n@Ｇauge;North\ncook;north\nrider;South\n", "utf-8")
    return ["trends", "bilinear", "posts.csv", "--series", "river.csv", "-o", "out.csv", "--first", "45"]


@pytest.mark.parametrize("groups", [["--groups", "groups.csv", "--own-groups"], ["--group-column", "side"]])
def test_the_command_writes_tables_a_plot_and_its_record(command, groups, tmp_path, capsys):
    assert main(command + groups) == 0
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("last value", "mean", "Words: +flood", "Authors: +gauge", "2024-03-04"))
    assert pd.read_csv("out.csv")["actual"].isna().sum() == 2
    author = pd.read_csv("out.authors.csv").iloc[0]
    assert (author["author"], author["group"].lower()) == ("gauge", "north")
    assert pd.read_csv("out.posts.csv")["text"][0] == "'=flood"
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    record = json.loads(next(tmp_path.glob("out*.json")).read_text("utf-8"))
    assert record["settings"]["method"] == "bggr"
    assert set(record["results"]["scores"]["north"]) == {"model", "last value", "mean"}


@pytest.mark.parametrize(
    ("flags", "text"), [([], "flood [handle] [phone]"), (["--contacts"], "flood @jo 713-555-0142")]
)
def test_the_listed_posts_are_masked_unless_contacts_are_asked_for(command, flags, text):
    posts = pd.read_csv("posts.csv")
    posts.assign(text=posts["text"].str[1:] + " @jo 713-555-0142").to_csv("posts.csv", index=False)
    assert main([*command, "--first", "58", "--alpha", "0.2", "--no-past", *flags]) == 0
    assert pd.read_csv("out.posts.csv").loc[0, ["author", "text"]].tolist() == ["gauge", text]


def test_the_command_shows_the_baselines_where_the_model_loses(command, capsys):
    pd.Series(np.linspace(0, 6, len(DAYS)) ** 2, DAYS, name="level").rename_axis("date").to_csv("river.csv")
    assert main([*command, "--no-past"]) == 0
    assert "no better than the last value" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "bggr"], "BGGR needs groups"),
        (["--method", "ben", "--group-column", "side"], "ben takes none"),
        (["--group-column", "party"], "no post belongs to a group"),
        (["--groups", "river.csv"], "needs a column called author"),
        (["--alpha", "0"], "--alpha must be above 0"),
        (["--delay", "0"], "delay must be 1 or more"),
        (["--first", "70"], "too short"),
        (["--groups", "groups.csv", "-o", "groups.csv"], "input"),
    ],
)
def test_the_command_names_what_is_wrong_and_writes_nothing(command, geosocial, tmp_path, flags, message):
    status, lines = geosocial(*command, *flags)
    assert status and message in lines[-1]
    assert not list(tmp_path.glob("out*"))
