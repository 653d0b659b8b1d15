import json
from datetime import date, datetime

import pytest
import spacy

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import Post, Reference
from spacy_geosocial.run import Filters, annotate

HOUSTON, OSLO = (29.76, -95.37), (59.91, 10.75)


@pytest.fixture
def kept(nlp):
    def kept(posts, **filters):
        posts = [Post(post, post) if isinstance(post, str) else post for post in posts]
        return [record["id"] for record in annotate(nlp, posts, Filters(**filters))]

    return kept


@pytest.mark.parametrize("area", ["Texas", "Houston", "Harris County, Texas", "-96,29,-94,31"])
@pytest.mark.parametrize(
    ("by", "expected"),
    [("geotag", "tag two"), ("mentions", "name two"), ("either", "tag name two"), ("both", "two")],
)
def test_an_area_by_geotag_or_mention(kept, area, by, expected):
    posts = [
        Post("tag", "So much rain", geotag=HOUSTON),
        Post("name", "Flooding in Houston, Texas", geotag=OSLO),
        Post("two", "Flooding in Houston, Texas", box=(-95.5, 29.6, -95.2, 29.9)),
        Post("wider", "Storms across the United States", box=(-160, 0, -30.74, 59.52)),
        Post("none", "So much rain"),
    ]
    assert kept(posts, within=area, by=by) == expected.split()


@pytest.mark.parametrize(
    ("area", "point", "inside"),
    [
        ("Florida", (24.57, -81.68), True),  # a key, which the outline leaves out
        ("Texas", (31.69, -106.42), False),  # just over the border
        ("Australia", (-24.0, 127.0), True),  # far from any town
        ("Europe", OSLO, True),
        ("177,-20,-178,-15", (-17.0, -179.5), True),
        (["Norway", "Texas"], HOUSTON, True),
        ("world", OSLO, True),
        ("world", None, False),
    ],
)
def test_where_a_geotag_lies(kept, area, point, inside):
    assert bool(kept([Post("1", "Hello", geotag=point)], within=area)) == inside


@pytest.mark.parametrize(
    ("filters", "matches", "others"),
    [
        ({"keywords": "flood"}, ["FLOOD!", "a #flood", "#HoustonFlood"], ["floodlit", "@flood", "http://a.org/flood"]),
        ({"keywords": "flood*"}, ["Flooding here"], ["reflooded"]),
        ({"keywords": ["power cut", "fire"]}, ["Power  cut", "#powercut", "fire"], ["cut power", "firework"]),
        ({"keywords": "flood, fire"}, ["fire", "flood"], ["rain"]),
        ({"keywords": "inundacion"}, ["Inundación"], []),
        ({"keywords": "地震"}, ["東京で地震です"], []),
        ({"keywords": "c++ (a)"}, ["in c++ (a)"], ["c a"]),
        ({"keywords": "@fema"}, ["ask @FEMA"], ["fema", "@female", "@fema_news", "me@fema.gov"]),
        (
            {"keywords": ["flood", "@bob", "St. Louis", "t.co"]},
            ["a flood", "@bob", "in St. Louis", "http://t.co/a"],
            ["www.flood.com", "pic.twitter.com/flood", "HTTPS://x.com/flood", "@al.flood.bsky.social", "@flood"],
        ),
        ({"keywords": "lodz,Tromsø"}, ["ŁÓDŹ", "tromso"], []),
        (
            {"languages": "en"},
            ["Help", "El Paso tornado", "Rio de Janeiro floods", "São Paulo", "🙏"],
            ["Помогите", "Socorro! Estamos atrapados", "Ayuda por favor", "地震です"],
        ),
        ({"hashtags": "qldfloods"}, ["#rain#QLDfloods"], ["qldfloods", "#qldfloods2013", "#qldfloods_au"]),
        ({"hashtags": "#help", "keywords": "boat"}, ["#help", "a boat"], ["help"]),
        ({"originals": True}, ["Please RT @a", "RT this", "ART @a"], ["RT @a: hi", "rt @a hi", " RT: @a hi"]),
        ({"languages": "EN-us"}, ["The bridge is shut"], ["El puente está cerrado por las lluvias"]),
        (
            {"languages": "es"},
            ["El puente está cerrado por las lluvias"],
            ["The bridge is shut", "Le pont est fermé à cause de la pluie", "🙏"],
        ),
        (
            {"classes": "Sympathy-Support"},
            ["Our thoughts and prayers are with the victims"],
            ["Death toll rises to 45"],
        ),
        ({"classes": ["Injured or dead"]}, ["Death toll rises to 45 after the quake"], ["Nice shoes"]),
    ],
)
def test_by_the_text(kept, filters, matches, others):
    assert kept(matches + others, **filters) == matches


@pytest.mark.parametrize(("asked", "given"), [("fil", "fil"), ("tl", "fil"), ("fil", "tl"), ("no", "nb"), ("in", "id")])
def test_a_language_goes_by_any_of_its_codes(kept, asked, given):
    assert kept([Post("1", "Hello", language=given), Post("2", "Hello", language="de")], languages=asked) == ["1"]


def test_what_the_export_says_outweighs_the_text(kept):
    assert kept([Post("1", "The bridge is shut", language="de")], languages="de") == ["1"]
    assert kept([Post("1", "Hello", repost_of=Reference(None, None))], originals=True) == []


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ({"since": "2024-03-25"}, "b c d"),
        ({"until": date(2024, 3, 25)}, "a b c"),
        ({"since": "2024-03-25", "until": "2024-03-25", "timezone": "asia/manila"}, "a b"),
        ({"since": "2024-03-25 00:00", "timezone": "UTC-5"}, "c d"),
        ({"until": "2024-03-25T01:00+01:00", "timezone": "Asia/Manila"}, "a"),
    ],
)
def test_a_period(kept, period, expected):
    times = {"a": (24, 20), "b": (25, 0), "c": (25, 23), "d": (26, 0)}
    posts = [Post(name, "Hello", datetime(2024, 3, *time)) for name, time in times.items()]
    assert kept([*posts, Post("undated", "Hello")], **period) == expected.split()


def test_a_post_that_is_filtered_by_its_facts_is_not_annotated():
    seen, nlp = [], spacy.blank("en")
    tokenizer = nlp.tokenizer
    nlp.tokenizer = lambda text: seen.append(text) or tokenizer(text)
    list(annotate(nlp, [Post("1", "fire"), Post("2", "rain")], Filters(keywords="rain")))
    assert seen == ["rain"]


def test_records_can_be_filtered_afterwards(nlp):
    records = annotate(nlp, [Post("1", "Snow in Oslo"), Post("2", "Fire near Lisbon")])
    assert [record["id"] for record in filter(Filters(within="Portugal"), records)] == ["2"]
    with pytest.raises(GeosocialError, match="no classes to filter by"):
        list(annotate(spacy.blank("en"), [Post("1", "Hello")], Filters(classes="urgent_needs")))


@pytest.fixture
def posts(tmp_path):
    rows = ["id,time,text", "1,2024-03-25,pls help Oslo #snow", "2,,RT @a: Snow in Oslo", "3,2024-03-25,Fire in Lisbon"]
    (tmp_path / "in.csv").write_text("\n".join(rows))
    return tmp_path / "in.csv"


def test_the_command_counts_and_records_its_filters(geosocial, posts, read_jsonl):
    output = posts.with_name("out.jsonl")
    _, lines = geosocial("annotate", posts, "-o", output, "--in", "-1,55,20,65", "--since", "2024-01-01")
    assert [record["id"] for record in read_jsonl(output)] == ["1"]
    assert "1 posts have no time" in lines[1] and lines[-1].endswith("3 read, 1 written, 2 filtered, 0 rejected")
    run = json.loads(posts.with_name("out.jsonl.run.json").read_text())
    assert run["settings"]["filters"] == {"within": ["-1,55,20,65"], "since": "2024-01-01"}


@pytest.mark.parametrize(
    ("options", "sections"),
    [
        ("--components places", {"hashtags", "places"}),
        ("--components classifier,geo_hashtags", {"hashtags", "classes"}),
        ("--skip normalizer --skip concepts", {"hashtags", "places", "classes"}),
        ("--components none", set()),
    ],
)
def test_a_choice_of_components(geosocial, posts, read_jsonl, options, sections):
    geosocial("annotate", posts, "-o", posts.with_name("out.jsonl"), *options.split())
    analysis = read_jsonl(posts.with_name("out.jsonl"))[0]["analysis"]
    assert analysis.keys() & {"hashtags", "places", "normalizer", "classes", "concepts"} == sections


def test_an_earlier_output_is_filtered_by_what_it_holds(geosocial, posts, read_jsonl):
    once, twice = posts.with_name("once.jsonl"), posts.with_name("twice.jsonl")
    geosocial("annotate", posts, "-o", once)
    geosocial("annotate", once, "-o", twice, "--components", "none", "--in", "Portugal")
    assert read_jsonl(twice) == read_jsonl(once)[2:]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--class urgent_need", "do you mean urgent_needs?"),
        ("--class urgent_needs --skip classes", "need the posts' classes"),
        ("--in Texas --components classes", "need the posts' places"),
        ("--in Xqzzy", "no place called"),
        ("--in 10,50,20", "four numbers"),
        ("--by geotag", "--in AREA"),
        ("--language klingon", "no language code"),
        ("--keyword *", "no keyword"),
        ("--since 03/04/2024", "2024-03-25"),
        ("--since 2024-03-25 --until 2024-03-24", "is empty"),
        ("--timezone Mars", "no time zone"),
        ("--components placez", "choose from places"),
        ("--components resolver", "cannot run without geo_ruler or geo_crf"),
        ("--skip tagger", "geo_concepts cannot run without geo_tagger"),
        ("--components classes --area Texas", "--area is for geo_resolver"),
        ("--workers 0", "from 1 to"),
        ("--per-mention", "CSV and Parquet"),
        ("--since=", "is no time"),
        ("--components none --per-mention --format csv", "no places for --per-mention"),
        ("--follow --format parquet", "cannot grow"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_before_the_run(geosocial, posts, options, cause):
    status, (line,) = geosocial("annotate", posts, "-o", posts.with_name("out.jsonl"), *options.split())
    assert status == 1 and cause in line
    assert list(posts.parent.iterdir()) == [posts]
