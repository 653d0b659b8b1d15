import pickle

import pytest

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.posts import Post
from spacy_geosocial.run import annotate
from spacy_geosocial.run.corrections import Corrections

OREGON = "name Springfield = Springfield, Oregon"


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8", atlas=None):
        (tmp_path / "fixes.txt").write_bytes(text.encode(encoding))
        return Corrections.read(tmp_path / "fixes.txt", atlas)

    return run


@pytest.fixture
def corrected(nlp, read):
    """The analysis of a post, which a second pass and a trip to another process must leave as it is."""

    def run(lines, text, **options):
        corrections, [record] = read(lines, **options), annotate(nlp, [Post("7", text)])
        before = pickle.dumps(record)
        once = corrections.apply(record)
        assert pickle.loads(pickle.dumps(corrections)).apply(once) == once and pickle.loads(before) == record
        return once["analysis"]

    return run


def regions(analysis):
    return {mention["text"]: mention["place"] and mention["place"]["region"] for mention in analysis["places"]}


def test_a_name_takes_its_streets_and_the_focus_with_it(corrected):
    analysis = corrected(OREGON, "Crash on Larkspur Lane in Springfield")
    assert regions(analysis) == {"Larkspur Lane": "Oregon", "Springfield": "Oregon"}
    assert (analysis["focus"]["region"], analysis["places"][1]["confidence"]) == ("Oregon", 1)


def test_a_distance_is_taken_from_the_new_place(corrected):
    town, spot = (corrected(OREGON, f"Fire {words} Springfield")["focus"] for words in ("in", "22 km north of"))
    assert spot["lat"] - town["lat"] == pytest.approx(0.2, abs=0.01)


def test_what_a_post_says_outweighs_a_correction(corrected):
    assert regions(corrected(OREGON, "Hail in Springfield, Illinois"))["Springfield"] == "Illinois"


def test_a_name_that_is_no_place_is_no_mention(corrected):
    analysis = corrected("name TULSA = no place", "From Tulsa: flooding in Dickinson, Texas")
    assert [(m["text"], m["container"]) for m in analysis["places"]] == [("Dickinson", 1), ("Texas", None)]
    assert corrected("name Tulsa = no place", "Flooding in Tulsa")["focus"] is None


def test_a_name_that_the_models_miss_is_found(corrected):
    lines = "name Big Tent = 29.76, -95.37\nname Soup = Tulsa"
    analysis = corrected(lines, "free soup at the big tent, says @Soup")
    assert regions(analysis) == {"big tent": "Texas"}
    assert (analysis["focus"]["name"], analysis["focus"]["lat"]) == ("Big Tent", 29.76)


def test_a_name_may_mean_a_regions_place(corrected, read, town):
    atlas = Atlas([town])
    assert corrected("name The Strip = Long Street", "The Strip is shut", atlas=atlas)["focus"]["kind"] == "street"
    with pytest.raises(GeosocialError, match="line 1: 'Burgomat' names several places: give osm:"):
        read("name BM = Burgomat", atlas=atlas)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "lines",
    [
        "version = 1\n# ours\npost 7 = urgent_needs  # checked",
        "\r\n\r\nPOST\tid 7=Urgent needs\r\n",
        "post 7 = Damage\rpost “7” = urgent needs\r#post 7 = Damage",
    ],
)
def test_a_post_gets_its_class_however_the_file_was_typed(corrected, lines, encoding):
    classes = corrected(lines, "what a day", encoding=encoding)["classes"]
    assert (classes["label"], classes["scores"]["urgent_needs"], sum(classes["scores"].values())) == (
        "urgent_needs",
        1,
        1,
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("version = 2", "needs a newer"),
        ("Springfield is in Oregon", "is none of"),
        ("name Home = Springfield", "names several places"),
        ("name Home = Qzxville", "there is no place"),
        ("name Home = osm:way/1", "--gazetteer"),
        ("name Home = 95, 10", "not latitude,longitude"),
        ("name ... = Tulsa", "nothing is named"),
        ("post 7 = urgnt", "is no class"),
    ],
)
def test_an_error_names_its_line(read, line, message):
    with pytest.raises(GeosocialError, match=f"fixes.txt: line 3: .*{message}"):
        read(f"# ours\n\n{line}")
