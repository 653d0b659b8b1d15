import pandas as pd
import pytest

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends import HashtagSuggester, suggest_hashtags
from spacy_geosocial.trends.suggesting.evaluation import held_out_ranks, rank_scores

DAYS = pd.date_range("2025-03-03", periods=20, tz="UTC")
# Only the hour tells the first two apart.
EACH_DAY = [(8, "Time to eat #breakfast")] * 3 + [(19, "Time to eat #Dinner")] * 4
EACH_DAY += [(13, "The river is over its banks #flood #rain"), (15, "No tag here")]
POSTS = pd.DataFrame(
    [(day + pd.Timedelta(hours=hour), text) for day in DAYS for hour, text in EACH_DAY], columns=["time", "text"]
)


@pytest.fixture(scope="module")
def suggester():
    return HashtagSuggester().fit(read_posts(POSTS))


def first(suggester, text, time=None):
    return suggester.suggest(text, 1, time)["hashtag"].item()


def test_the_hour_decides_where_the_words_do_not(suggester):
    assert first(suggester, "Let us eat", "2025-03-24T08:30") == "#breakfast"
    assert first(suggester, "Let us eat", "2025-03-24T20:30+01:00") == "#dinner"
    assert first(suggester, "", "2025-03-24T08:30") == "#breakfast"


def test_words_decide_and_a_posts_own_hashtags_are_not_suggested(suggester):
    found = suggester.suggest(["Rivers over the banks", "Rivers over the banks #FLOOD"], 2, "2025-03-24T13:00")
    assert found.groupby("post")["hashtag"].agg(list).map(lambda tags: tags[0]).to_dict() == {1: "#flood", 2: "#rain"}
    assert found["probability"][:2].to_list() == pytest.approx([0.5, 0.5], abs=0.01)
    assert len(suggester.suggest("eat", 50)) == 4


def test_with_no_times_the_prior_is_plain():
    assert suggest_hashtags(read_posts(POSTS[["text"]]), "Let us eat", 1)["hashtag"].item() == "#dinner"


def test_the_forecast_beats_the_plain_prior_on_later_posts():
    scores = rank_scores(held_out_ranks(read_posts(POSTS)))
    assert scores["posts"].to_list() == [16] * 4
    assert scores["match_at_1"].to_list() == [50, 62.5, 62.5, 100]
    assert scores["mean_reciprocal_rank"]["plain prior"] == pytest.approx((5 + 3 / 2) / 8, abs=0.001)


def test_a_hashtag_does_not_give_itself_away_and_an_unlearned_one_is_a_miss():
    texts = ["#red apple", "#red apple", "#green apple"] * 6 + ["#green apple", "#blue apple"]
    ranks = held_out_ranks(read_posts(pd.DataFrame({"time": DAYS, "text": texts})))
    assert ranks["plain prior"].to_list() == [2, float("inf")]


def test_bad_input_is_named(suggester):
    with pytest.raises(GeosocialError, match="no hashtag is in 3 or more"):
        HashtagSuggester().fit(read_posts(POSTS[POSTS["text"] == "No tag here"]))
    with pytest.raises(GeosocialError, match="split by time"):
        held_out_ranks(read_posts(POSTS[["text"]]))
    with pytest.raises(GeosocialError, match="'noon' is no time"):
        suggester.suggest("eat", time="noon")


def test_the_command_suggests_and_tests_itself(geosocial, tmp_path):
    POSTS.to_csv(posts := tmp_path / "posts.csv", index=False)
    (new := tmp_path / "new.csv").write_text(
        "id,time,text\na,2025-03-25T08:10Z,eat\nb,2025-03-25T19:10Z,eat\n", "utf-8"
    )
    command = "trends", "suggest", posts, "-o"
    assert geosocial(*command, tmp_path / "tags.csv", "--for", new, "--top", 1)[0] == 0
    assert pd.read_csv(tmp_path / "tags.csv", index_col="post")["hashtag"].to_dict() == {
        "a": "#breakfast",
        "b": "#dinner",
    }
    assert geosocial(*command, new, "--for", new)[0] == 1
    assert geosocial(*command, tmp_path / "scores.csv")[0] == 0
    assert pd.read_csv(tmp_path / "scores.csv", index_col="method")["match_at_1"]["forecast prior"] == 100
    assert {plot.name for plot in tmp_path.glob("*.png")} == {"tags.png", "scores.png"}
