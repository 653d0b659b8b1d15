import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.trends import Periods, count_terms

NOON = datetime(2024, 3, 4, 12, tzinfo=UTC)


def post(text, days=0, **facts):
    return Post("1", text, NOON + timedelta(days), **facts)


def test_a_score_is_the_share_of_posts_and_an_empty_period_is_missing():
    counts = count_terms([post("Coughing, coughs and more coughing"), post("sunny"), post("rain", 2), Post("2", "x")])
    np.testing.assert_array_equal(counts.shares(["cough"])["cough"], [0.5, np.nan, 0])
    assert (counts.posts().tolist(), counts.undated) == ([2, 0, 1], 1)


@pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ("unigrams", {"sore", "throat", "flu", "season"}),
        ("bigrams", {"sore throat", "flu season"}),
        ("hybrid", {"sore", "throat", "flu", "season", "sore throat", "flu season"}),
        ("hashtags", {"#fluseason"}),
    ],
)
def test_terms_of_the_text(kind, terms):
    assert (
        set(count_terms([post("RT @ana the sore throats! #FluSeason https://example.org/a")], terms=kind).terms)
        == terms
    )


def test_both_spellings_of_an_accent_are_one_term():
    counts = count_terms([post("café #café"), post("cafe\u0301 #cafe\u0301")], terms="unigrams,hashtags")
    assert dict(zip(counts.terms, counts.totals(), strict=True)) == {"#café": 2, "café": 2}


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ('"Coughing," ("fevers")…', {"cough", "fever"}),
        ("Mrs. Brown's sneezes:) half\ud83d", {"mrs.", "brown", "sneez", "half"}),
    ],
)
def test_marks_around_a_word_are_no_part_of_it(text, terms):
    assert set(count_terms([post(text)]).terms) == terms


def test_a_mark_after_a_word_ends_a_pair():
    assert count_terms([post('high "fever", sore throat. Rest')], terms="bigrams").terms == [
        "high fever",
        "sore throat",
    ]


def test_terms_that_need_the_pipeline(nlp):
    posts = [post("The river flooded two schools in Houston, Texas")]
    terms = set(count_terms(posts, terms="tagged,entities,places", nlp=nlp).terms)
    assert {"school/NOUN", "flood/VERB", "name:houston", "place:Houston, Texas, United States"} <= terms


def test_counts_by_region_and_author(nlp):
    posts = [
        post("rain in Houston, Texas", geotag=(39.96, -83.0), author="ana"),
        post("rain in Houston, Texas", author="bo"),
        post("rain", author="bo"),
    ]
    table = count_terms(posts, region="region", author=True, nlp=nlp).only(["rain"]).table()
    expected = [["", "bo"], ["Ohio, United States", "ana"], ["Texas, United States", "bo"]]
    assert table[["region", "author"]].to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("periods", "start"),
    [
        (Periods("day"), "2024-03-01"),
        (Periods("day", ZoneInfo("America/Chicago")), "2024-02-29"),
        (Periods("month", ZoneInfo("America/Chicago")), "2024-02-01"),
        (Periods("week"), "2024-02-26"),
        (Periods("week", week_start=6), "2024-02-25"),
        (Periods("hour", ZoneInfo("Asia/Kolkata")), "2024-03-01 07:00+05:30"),
    ],
)
def test_periods_follow_the_users_clock(periods, start):
    counts = count_terms([Post("1", "rain", datetime(2024, 3, 1, 2, 10, tzinfo=UTC))], periods)
    assert list(counts.index) == [pd.Timestamp(start)]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 99), st.lists(st.sampled_from(["rain", "snow", "hail"]))), min_size=1))
def test_counts_are_those_of_a_plain_tally(drawn):
    zone, start = ZoneInfo("Europe/London"), datetime(2024, 10, 25, tzinfo=UTC)  # the clocks go back two days on
    timed = [(start + timedelta(hours=hour), words) for hour, words in drawn]
    table = count_terms((Post("1", " ".join(words), time) for time, words in timed), Periods("day", zone)).table()
    found = {(period.date(), row["term"]): row["holding"] for period, row in table.iterrows()}
    assert found == Counter((time.astimezone(zone).date(), word) for time, words in timed for word in set(words))


def test_a_stream_that_is_added_up_in_parts_loses_nothing():
    def terms(record):
        return map(str, range(int(record["text"]), int(record["text"]) + 400))

    counts = count_terms((post(str(number), number // 1000) for number in range(3000)), terms=terms)
    assert counts.totals().sum() == 3000 * 400
    assert counts.frame(["1100"])["1100"].tolist() == [299, 101, 0]


def test_what_cannot_be_counted_is_named():
    with pytest.raises(GeosocialError, match="no post has a time"):
        count_terms([Post("1", "rain")])
    with pytest.raises(GeosocialError, match="and not 'trigrams'"):
        count_terms([post("rain")], terms="trigrams")


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "posts.csv"
    rows = [
        "2024-03-05T03:00Z,=cmd,Sore throats again #Flu",
        "2024-03-04T20:00Z,bo,sunny",
        "2024-03-06T20:00Z,bo,sunny",
    ]
    path.write_text("\n".join(["time,author,text", *rows]), encoding="utf-8")
    return path


def test_the_command_counts_the_terms_that_a_user_types(geosocial, export):
    output = export.with_name("counts.csv")
    flags = "--only", "sore throat,#FLU,hail", "--timezone", "America/Chicago"
    status, said = geosocial("trends", "counts", export, "-o", output, *flags)
    assert status == 0 and "geosocial: warning: no post holds 'hail'" in said
    shares = pd.read_csv(output).pivot(index="period", columns="term", values="share")
    assert list(shares.index) == ["2024-03-04", "2024-03-05", "2024-03-06"]
    np.testing.assert_array_equal(shares[["sore throat", "#flu"]], [[0.5, 0.5], [np.nan, np.nan], [0, 0]])
    assert output.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    (record,) = export.parent.glob("*.json")
    assert json.loads(record.read_text("utf-8"))["settings"]["timezone"] == "America/Chicago"


def test_a_stem_from_the_table_can_be_asked_for(geosocial, export):
    texts = ["diseases", "disease", "develop", "development", "developmental"]
    pd.DataFrame({"time": NOON, "text": texts}).to_csv(export, index=False)
    output = export.with_name("counts.csv")
    assert geosocial("trends", "counts", export, "-o", output, "--only", "diseas,development")[0] == 0
    assert pd.read_csv(output).set_index("term")["holding"].to_dict() == {"diseas": 2, "develop": 2}


def test_an_author_stays_text_in_a_spreadsheet(geosocial, export):
    output = export.with_name("counts.csv")
    assert geosocial("trends", "counts", export, "-o", output, "--authors", "--least", 1)[0] == 0
    assert set(pd.read_csv(output)["author"]) == {"'=cmd", "bo"}


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("posts.csv", [], "input"),
        ("out.csv", [], "lower --least"),
        ("out.csv", ["--only", "the"], "is no term"),
        ("out.csv", ["--only", "back pain"], "'back pain' cannot be told from 'pain'"),
    ],
)
def test_a_refusal_writes_nothing(geosocial, export, name, flags, message):
    before = export.read_bytes()
    status, said = geosocial("trends", "counts", export, "-o", export.with_name(name), *flags)
    assert status == 1 and message in said[-1]
    assert (list(export.parent.iterdir()), export.read_bytes()) == ([export], before)
