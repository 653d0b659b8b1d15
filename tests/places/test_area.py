import csv
import json
import re
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.area import NamedArea, parse_area

QUEENSLAND = ["Floods in Brisbane", "No power in Toowoomba", "Roads shut in Bundaberg", "More rain for Rockhampton"]
AMBIGUOUS = "The river is rising in Ipswich"


def with_area(area):
    return spacy.load("spacy_geosocial", config={"components.geo_resolver.area": area})


@pytest.mark.parametrize("area", ["Queensland", "queensland, australia", "geonames:2152274", "150, -29, 154, -24"])
def test_an_area_decides_among_namesakes_and_marks_each_mention(resolve, area):
    nlp = with_area(area)
    found = [resolve(f"[{name}]", nlp)[0] for name in ("Ipswich", "Tokyo", "Australia", "Qwelbrovia")]
    assert [span._.place and span._.place.country for span in found] == ["AU", "JP", "AU", None]
    assert [span._.in_area for span in found] == ["inside", "outside", "ambiguous", "ambiguous"]


def test_the_post_outweighs_the_area(resolve):
    town = resolve("[Ipswich], [Suffolk]", with_area("Queensland"))[0]
    assert (town._.place.country, town._.in_area) == ("GB", "outside")


def test_with_no_area_nothing_is_marked(resolve):
    (span,) = resolve("[Ipswich]", with_area("World"))
    assert (span._.place.country, span._.in_area) == ("GB", None)


@pytest.mark.parametrize(
    ("area", "text", "mark"),
    [
        ("Queensland", "fire at -23.5000, 143.0000", "inside"),
        ("Queensland", "fire at -30.5000, 143.0000", "outside"),
        ("Queensland", "1000 km east of [Brisbane]", "ambiguous"),
        ("Queensland", "100 km west of [Brisbane]", "inside"),
        ("-0.2,51.45,0,51.55", "[London]", "ambiguous"),
        ("Houston TX", "[Bellaire]", "inside"),
        ("none", "[Turin]", None),
    ],
)
def test_points_and_towns_are_marked_by_where_they_lie(resolve, area, text, mark):
    assert resolve(text, with_area(area))[0]._.in_area == mark


def test_a_town_is_meant_before_its_district_and_a_great_city_before_a_village_in_the_area(resolve):
    assert resolve("[Ipswich]", with_area("Queensland"))[0]._.place.kind == "city"
    assert resolve("[Moscow]", with_area("Pennsylvania"))[0]._.place.country == "RU"


def test_a_box_may_cross_the_180th_meridian(resolve):
    nlp = with_area("176,-22,-170,-12")
    assert [resolve(name, nlp)[0]._.in_area for name in ("[Suva]", "[Apia]", "[Lusaka]")] == [
        *["inside"] * 2,
        "outside",
    ]


def test_an_area_is_saved_with_the_pipeline(tmp_path):
    nlp = spacy.load("spacy_geosocial")
    nlp.get_pipe("geo_resolver").area = "Queensland"
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(AMBIGUOUS)._.focus.country == "AU"


@pytest.mark.parametrize(
    ("area", "cause"),
    [
        ("Qwelbrovia", "no place called"),
        ("Springfield", "several places: give 'Springfield, .*' .a city in "),
        ("1,2,3", "four numbers"),
        ("", "four numbers"),
        ("29,-96,31,-94", "no box of west,south,east,north"),
    ],
)
def test_a_bad_area_is_refused(area, cause):
    with pytest.raises(GeosocialError, match=cause):
        with_area(area)


@given(st.integers(0, len(world()) - 1))
def test_an_area_prints_in_a_form_that_is_accepted(row):
    area = NamedArea(world(), world().place(row))
    assert parse_area(world(), area.text).place == area.place


@pytest.fixture
def annotate(geosocial, read_jsonl, tmp_path):
    """Gives the first line that is printed, and the last post's first mention."""

    def run(texts, *options):
        with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([text] for text in ["text", *texts])
        status, lines = geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / "out.jsonl", *options)
        assert status == 0
        return lines[0], read_jsonl(tmp_path / "out.jsonl")[-1]["analysis"]["places"][0]

    return run


def test_the_commands_learn_a_files_area(annotate, tmp_path):
    line, mention = annotate([*QUEENSLAND, AMBIGUOUS])
    assert '--area "Queensland, Australia"' in line
    assert (mention["place"]["country"], mention["in_area"]) == ("AU", "inside")
    settings = json.loads((tmp_path / "out.jsonl.run.json").read_text(encoding="utf-8"))["settings"]
    assert (settings["area"], settings["area_learned"]) == ("Queensland, Australia", True)
    assert annotate([*QUEENSLAND, AMBIGUOUS], "--area", "world")[1]["place"]["country"] == "GB"


def test_a_second_run_keeps_the_first_ones_area(annotate, geosocial, read_jsonl, tmp_path):
    line, mention = annotate([AMBIGUOUS], "--area", "qld")
    assert line == 'geosocial: the area is "Queensland, Australia"'
    geosocial("annotate", tmp_path / "out.jsonl", "-o", tmp_path / "again.jsonl")
    assert read_jsonl(tmp_path / "again.jsonl")[0]["analysis"]["places"] == [mention]


def test_a_pipe_is_read_whole_with_no_area(read_jsonl, tmp_path):
    command = [sys.executable, "-m", "spacy_geosocial", "annotate", "/dev/stdin", "-o", tmp_path / "out.jsonl"]
    subprocess.run(command, input="\n".join(["text", *QUEENSLAND, AMBIGUOUS]), text=True, check=True)
    assert [post["analysis"]["focus"]["country"] for post in read_jsonl(tmp_path / "out.jsonl")] == [*["AU"] * 4, "GB"]


def test_a_geotag_that_is_no_point_is_counted(geosocial, tmp_path):
    (tmp_path / "in.csv").write_text("text,lat,lon\nrain,152.8,-27.6\nsnow,NA,NA\n", encoding="utf-8")
    _, (line,) = geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / "out.jsonl", "--quiet")
    assert "1 posts have a geotag" in line


def test_a_learned_box_can_be_given_back_as_it_is_printed(annotate):
    texts = [
        f"{what} in {town}" for what in ("Floods", "Snow") for town in ("Seattle", "Vancouver", "Tacoma", "Nanaimo")
    ]
    line, learned = annotate([*texts, "Power is out in Richmond"])
    box = re.search(r"--area (-\S+);", line)[1]
    assert learned["place"]["country"] == "CA"
    assert annotate(["Power is out in Richmond"], "--area", box)[1] == learned


@pytest.mark.parametrize(
    "texts",
    [
        [f"Rain in {town}" for town in ("Brisbane", "Nairobi", "Oslo", "Tokyo", "Quito", "Toowoomba")],
        ["RT @a: Floods in Brisbane and Toowoomba"] * 50,
        [*(f"post {number} says nothing" for number in range(2000)), *QUEENSLAND],
    ],
    ids=["scattered", "one viral post", "past the first pass"],
)
def test_no_area_is_learned_without_a_clear_centre(annotate, texts):
    line, mention = annotate([*texts, AMBIGUOUS])
    assert ("no clear centre" in line, mention["place"]["country"], mention["in_area"]) == (True, "GB", None)


@pytest.mark.parametrize(
    "content",
    [
        f"text,Latitude,Longitude\n{AMBIGUOUS},-27.6,152.8\n",
        f"text;lat;lng\n{AMBIGUOUS};-27,6;152,8\n",
        f'text,user_location,lat,lon\n{AMBIGUOUS},"Brisbane, QLD",0,0\n',
        json.dumps({"text": AMBIGUOUS, "coordinates": {"type": "Point", "coordinates": [152.8, -27.6]}}),
        json.dumps({"text": AMBIGUOUS, "user": {"location": "Brisbane"}, "coordinates": None}),
    ],
)
def test_a_files_geotags_and_profiles_are_evidence(geosocial, read_jsonl, tmp_path, content):
    (tmp_path / "in").write_text(content, encoding="utf-8")
    geosocial("annotate", tmp_path / "in", "-o", tmp_path / "once.csv")
    geosocial("annotate", tmp_path / "once.csv", "-o", tmp_path / "twice.jsonl")
    assert read_jsonl(tmp_path / "twice.jsonl")[0]["analysis"]["focus"]["country"] == "AU"
