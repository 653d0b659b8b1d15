import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.trends import MoodFinder, mood, read_mood_lists
from spacy_geosocial.trends.periods import Periods

MONDAY = datetime(2024, 3, 4)
HOUSTON, DENVER = (29.76, -95.37), (39.74, -104.99)


@pytest.fixture(scope="module")
def finder():
    return MoodFinder()


def invented(days=28, each=96, seed=0):
    """Joy in the evening, anger on Mondays, sadness in Denver, and fear on the tenth day."""
    random, posts = np.random.default_rng(seed), []
    for number in range(days * each):
        time, place = MONDAY + timedelta(number / each), (HOUSTON, DENVER)[number % 2]
        raised = time.hour == 20, time.weekday() == 0, place == DENVER, number // each == 9
        terms = ("happy", "yay"), ("furious", "ugh"), ("sad", "lonely"), ("scared", "worried")
        words = [random.choice(two) for two, up in zip(terms, raised, strict=True) if random.random() < 0.05 + up / 2]
        posts.append(Post(str(number), " ".join(["today", *words]), time, geotag=place))
    return posts


POSTS = invented()


def of(table, name):
    return table[table["mood"] == name]


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("I'm SO scared", "fear"),
        ("sooo saaad", "sadness"),
        ("#FeelingLonely tonight", "sadness"),
        ("made it :)))", "joy"),
        ("❤️", "joy"),
        ("furious and heartbroken", "anger sadness"),
        ("not happy", ""),
        ("I don’t feel very happy", ""),
        ("dont worry", ""),
        ("no need to panic", ""),
        ("not scared or worried", ""),
        ("not sad, just angry", "anger"),
        ("No. Happy with it", "joy"),
        ("no\nhappy with it", "joy"),
        ("can't stop crying", "sadness"),
        ("never been so happy", "joy"),
        ("couldn't be happier", "joy"),
        ("can't wait", "joy"),
        ("do not wait to evacuate", ""),
        ("I can't stand this", "anger"),
        ("do not stand under trees", ""),
        ("I don't feel safe", "fear"),
        ("not again 😭", "sadness"),
        ("a tropical depression at happy hour", ""),
        ("@happy https://example.org/sad", ""),
    ],
)
def test_the_moods_of_a_post(finder, text, moods):
    assert sorted(finder(text)) == moods.split()


def test_negation_can_be_turned_off():
    assert MoodFinder(negation=False)("not happy") == {"joy": ["happy"]}


def test_the_bundled_lists_are_marked_and_each_form_finds_its_own_mood(finder):
    assert finder.lists.labels == "model-labelled"
    assert list(finder.moods) == ["fear", "sadness", "joy", "anger"]
    forms = [(name, form) for name, terms in finder.lists.terms.items() for term in terms for form in term.split("/")]
    assert [form for name, form in forms if list(finder(form)) != [name]] == []


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["not", "or", "so", "happy", "n't", ".", "\n", "#", "😭"]) | st.text(max_size=4)))
def test_negation_only_ever_takes_terms_away(finder, words):
    text, plain = " ".join(words), MoodFinder({"joy": ["happy"], "sadness": ["😭"]}, negation=False)
    assert set(MoodFinder(plain.lists)(text)) <= set(plain(text))


def test_a_score_is_the_mean_of_standardised_daily_frequencies():
    posts = [post for post in POSTS if post.time.day != 6]
    held = pd.DataFrame({term: [term in post.text for post in posts] for term in ("scared", "worried")})
    daily = held.groupby([post.time.date() for post in posts]).mean()
    fear = of(mood(posts).by_period, "fear")
    assert fear["score"].dropna().tolist() == pytest.approx(((daily - daily.mean()) / daily.std(ddof=0)).mean(axis=1))
    assert fear.loc["2024-03-06", "posts"] == 0 and np.isnan(fear.loc["2024-03-06", "score"])


def test_a_few_stray_dates_move_no_other_days_score():
    strays = [Post(text, text, MONDAY - timedelta(40 + at)) for at, text in enumerate(["lunch", "yay", "scared"])]
    clean, found = mood(POSTS).by_period, mood(POSTS + strays).by_period
    pd.testing.assert_frame_equal(clean, found[MONDAY:])
    assert found[: MONDAY - timedelta(1)]["score"].count() == 3 * 4


def test_quiet_days_stay_in_the_baseline_of_a_short_burst():
    burst = [Post(str(at), "scared", MONDAY + timedelta(28 + at % 3)) for at in range(900)]
    fear = of(mood(POSTS[::5] + burst, lists={"fear": ["scared"]}).by_period, "fear")["score"]
    assert fear.mean() == pytest.approx(0) and fear.iloc[-1] > 2


def test_a_slash_in_an_emoticon_parts_no_forms():
    finder = MoodFinder({"sadness": ["</3", ":/"], "joy": ["happy/glad", "\\o/"]})
    assert finder("3 dogs < 4 cats") == {}
    assert finder("so </3 :/ \\o/ glad") == {"sadness": ["</3", ":/"], "joy": ["happy", "\\o/"]}


def test_planted_moods_stand_clear_by_period_hour_weekday_and_region():
    found = mood(POSTS, region=lambda post: "west" if post["geotag"]["lon"] < -100 else "east")
    for table, name, peak in (
        (found.by_period, "fear", pd.Timestamp("2024-03-13")),
        (found.by_hour, "joy", 20),
        (found.by_weekday, "anger", "Monday"),
        (found.by_region, "sadness", "west"),
    ):
        rows = of(table, name)
        assert rows.loc[peak, "low"] > rows.drop(peak)["high"].max()
        assert rows.eval("low <= score <= high").all()


def test_hours_and_weeks_follow_the_zone():
    found = mood(POSTS, Periods("week", ZoneInfo("Asia/Tokyo")))
    assert of(found.by_hour, "joy")["score"].idxmax() == 5
    assert of(found.by_period, "joy")["posts"].tolist() == [7 * 96 - 36, 7 * 96, 7 * 96, 7 * 96, 36]


def test_intervals_hold_a_steady_mood_about_as_often_as_they_say():
    random = np.random.default_rng(0)
    texts = random.choice(["today", "happy", "yay", "happy yay"], 200 * 100, p=[0.8, 0.12, 0.05, 0.03])
    posts = [Post(str(at), str(text), MONDAY + timedelta(at // 100)) for at, text in enumerate(texts)]
    days = of(mood(posts, level=0.8).by_period, "joy")
    assert 0.75 < days.eval("low < 0 < high").mean() < 0.95


def test_with_a_baseline_later_posts_change_no_earlier_score():
    more = [Post(f"x{at}", "terrified and scared", MONDAY + timedelta(30 + at % 3)) for at in range(50)]
    before, after = (mood(posts, baseline_until=date(2024, 3, 20)).by_period for posts in (POSTS, POSTS + more))
    pd.testing.assert_frame_equal(before, after[: len(before)])


@pytest.mark.parametrize(
    ("posts", "options", "message"),
    [
        (POSTS[:150], {}, "the posts are of 2 days"),
        (POSTS[:193], {}, "2 days, and of 1 with too few posts"),
        (POSTS, {"baseline_until": date(2020, 1, 1)}, "0 days up to 2020-01-01"),
        (POSTS, {"lists": {"awe": ["wow"]}}, "no mood term is in 5 posts"),
        (POSTS, {"lists": {"awe": "wow"}}, "needs a list of terms"),
        (POSTS, {"level": 95}, "between 0 and 1"),
        ([Post("1", "happy")], {}, "no post has a time"),
    ],
)
def test_what_cannot_be_scored_gets_a_message(posts, options, message):
    with pytest.raises(GeosocialError, match=message):
        mood(posts, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("calm.txt", "relax\nat ease\n"),
        ("Calm.TXT", "\ufeff# our terms\r\nRelax, at ease\r\n\r\n"),
        ("calm.txt", "relax unwind\nat_ease\n"),
        ("calm.txt", "v#00000001 relax unwind\na#00000002 at_ease\n"),
        ("lists.csv", "term,mood\nrelax,calm\nat ease,calm\n"),
        ("lists.csv", "Our lists\n\nEmotion;Word\nCALM;relax\n\nｃａｌｍ;at ease\n"),
        ("lists.tsv", "word\temotion\tflag\nrelax\tcalm\t1\nrelax\tanger\t0\nat ease\tcalm\t1\n"),
        ("lists.csv", "word,emotion,flag\nrelax,calm,1.0\nrelax,anger,0.0\nrelax,fear,\nat ease,calm,1.0\n"),
        ("lists.csv", "flag;word;emotion\nTRUE;relax;calm\nFALSE;relax;anger\n1,00;at ease;calm\n"),
        ("lists.csv", ",term,mood\n0,relax,calm\n1,at ease,calm\n"),
        ("lists.txt", "term\tmood\nrelax\tcalm\nat ease\tcalm\n"),
        ("lexicon.txt", "relax\tcalm\t1\nrelax\tanger\t0\nat ease\tcalm\t1\n"),
    ],
)
def test_a_users_list_in_any_layout(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8", newline="")
    found = MoodFinder(read_mood_lists(tmp_path / name))("Relaxing and at ease")
    assert {name: sorted(map(str.lower, terms)) for name, terms in found.items()} == {"calm": ["at ease", "relax"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("calm.txt", b"\n", "it has no terms"),
        ("calm.txt", b"d\xe9tendu\n", "--lists-encoding"),
        ("calm.txt", b"relax unwind rest\nstill quiet serene\n", "phrases or several terms"),
        ("lists.csv", b"a,b\nrelax,calm\n", "columns called term and mood"),
        ("lists.csv", b"term,mood\nrelax,calm\nrest,\n", "line 3: it needs both"),
        ("lists.csv", b"term,mood,flag\nrelax,calm,1\nrelax,fear,0\nrest,calm,?\n", "line 4: .* neither 0 nor 1"),
    ],
)
def test_a_list_that_cannot_be_read_gets_a_message(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GeosocialError, match=message):
        read_mood_lists(tmp_path / name)


def test_wordnet_affect_is_read_as_it_is_published(root):
    folder = root.parent / "shared/data/wordnet-affect"
    if not folder.exists():
        pytest.skip("WordNet-Affect is not here")
    finder = MoodFinder(read_mood_lists(folder))
    assert sorted(finder.moods) == ["anger", "disgust", "fear", "joy", "sadness", "surprise"]
    assert list(finder("I am afraid")) == ["fear"]


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(post.id, post.time, post.text, *post.geotag) for post in POSTS[::5]]
    pd.DataFrame(rows, columns=["id", "created_at", "text", "lat", "lon"]).to_csv("posts.csv", index=False)
    return "posts.csv"


def test_the_command_writes_tables_a_plot_and_its_record(export, geosocial, tmp_path):
    assert geosocial("trends", "mood", export, "-o", "out.csv", "--regions", "region", "--per", "week")[0] == 0
    sizes = [len(pd.read_csv(f"out{part}.csv")) for part in ("", ".hours", ".weekdays", ".regions", ".terms")]
    assert sizes == [4 * 4, 4 * 24, 4 * 7, 4 * 2, 8]
    assert of(pd.read_csv("out.regions.csv", index_col="region"), "sadness")["score"].idxmax().startswith("Colorado")
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(next(tmp_path.glob("out*.json")).read_text("utf-8"))["settings"]["labels"] == "model-labelled"


def test_the_command_takes_lists_and_never_writes_over_one(export, geosocial, tmp_path):
    (tmp_path / "own.terms.csv").write_text("term,mood\nyay,glee\nwow,awe\n", "utf-8")
    status, lines = geosocial("trends", "mood", export, "-o", "out.csv", "--lists", "own.terms.csv")
    assert status == 0 and any("awe has no score" in line for line in lines)
    assert pd.read_csv("out.terms.csv")["term"].tolist() == ["yay"]
    assert geosocial("trends", "mood", export, "-o", "own.csv", "--lists", "own.terms.csv")[0]
    assert (tmp_path / "own.terms.csv").read_text("utf-8").startswith("term,mood")
