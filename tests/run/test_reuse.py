import json

import pytest
import spacy

from spacy_geosocial import GeosocialError
from spacy_geosocial.cli.flags import build_parser
from spacy_geosocial.cli.job import Job
from spacy_geosocial.posts import Post
from spacy_geosocial.run import Filters, annotate, choose_components


@pytest.fixture
def again(geosocial, tmp_path, read_jsonl):
    """Annotates a post, marks its place, and gives what a command that needs some sections then gets."""

    def again(*options, change=lambda record: None):
        (tmp_path / "in.csv").write_text("text\nSnow in Oslo\n")
        geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / "once.jsonl", "--area", "Norway")
        (record,) = read_jsonl(tmp_path / "once.jsonl")
        record["analysis"]["places"][0]["mark"] = True
        change(record)
        (tmp_path / "once.jsonl").write_text(json.dumps(record))
        args = build_parser().parse_args(["annotate", str(tmp_path / "once.jsonl"), *options])
        with Job(args, {}, needs=("places", "classes")) as job:
            (record,) = job.records()
            return record["analysis"], list(job.description["pipeline"]["components"])

    return again


@pytest.mark.parametrize(
    ("options", "kept"), [("", True), ("--area norway", True), ("--area Sweden", False), ("--model fast", False)]
)
def test_sections_are_kept_unless_a_flag_asks_for_others(again, options, kept):
    analysis, components = again(*options.split())
    assert ("mark" in analysis["places"][0]) == kept
    assert "geo_classifier" in components and "geo_tagger" not in components


def test_a_missing_section_is_added_beside_the_others(again):
    analysis, _ = again(change=lambda record: record["analysis"].pop("classes"))
    assert "mark" in analysis["places"][0] and "classes" in analysis


def test_an_edited_text_is_annotated_anew(again):
    analysis, _ = again(change=lambda record: record.update(text="Fire near Lisbon"))
    assert [mention["text"] for mention in analysis["places"]] == ["Lisbon"]


@pytest.mark.parametrize("damage", [{"places": None}, {"places": [{"text": "Snow"}]}, {"classes": "fire"}])
def test_a_damaged_section_is_renewed_or_named(again, geosocial, tmp_path, damage):
    analysis, _ = again(change=lambda record: record["analysis"].update(damage))
    assert analysis["places"][0]["text"] == "Oslo" and analysis["classes"]["label"]
    status, (*_, line) = geosocial("annotate", tmp_path / "once.jsonl", "--components", "none", "--format", "csv")
    assert status == 1 and f"its {next(iter(damage))} are damaged" in line


@pytest.fixture
def once(geosocial, tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n1,Snow in Oslo\n2,Fire near Lisbon\n")
    geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / "once.jsonl")
    return tmp_path / "once.jsonl"


def test_without_the_resolver_earlier_places_stay(geosocial, once, read_jsonl):
    geosocial("annotate", once, "-o", once.with_name("twice.jsonl"), "--skip", "resolver", "--in", "Norway")
    (record,) = read_jsonl(once.with_name("twice.jsonl"))
    assert record["analysis"]["places"] == read_jsonl(once)[0]["analysis"]["places"]


def test_unresolved_mentions_are_not_taken_for_places(geosocial, once):
    geosocial("annotate", once.with_name("in.csv"), "-o", once, "--skip", "resolver")
    with Job(build_parser().parse_args(["annotate", str(once), "--in", "Norway"]), {}, needs=["places"]) as job:
        assert [record["id"] for record in job.records()] == ["1"]
    nlp = spacy.load("spacy_geosocial")
    choose_components(nlp, only="places,classes", skip="resolver")
    with pytest.raises(GeosocialError, match="no places to filter by"):
        list(annotate(nlp, [Post("1", "Snow in Oslo")], Filters(within="Norway")))


def test_an_edited_post_is_a_reject(geosocial, once, read_jsonl):
    once.write_text(once.read_text().replace("Snow in Oslo", "No snow in Oslo", 1))
    _, lines = geosocial("annotate", once, "-o", once.with_name("out.csv"), "--components", "none")
    assert lines[-1].endswith("2 read, 1 written, 0 filtered, 1 rejected")
    (reject,) = read_jsonl(once.with_name("out.csv.rejects.jsonl"))
    assert (reject["position"], reject["record"]) == (1, read_jsonl(once)[0])


def test_docs_that_would_lack_the_inputs_sections_are_refused(geosocial, once):
    status, lines = geosocial("annotate", once, "-o", once.with_name("out.spacy"), "--components", "none")
    assert status == 1 and "would lack the input's hashtags, places" in lines[-1]
    assert not once.with_name("out.spacy").exists()


def test_an_annotated_stream_is_filtered(start, once):
    written, _ = start("-", "--components", "none", "--in", "Portugal").communicate(once.read_bytes())
    assert json.loads(written)["id"] == "2"
