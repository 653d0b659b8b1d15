import json

import pytest

from spacy_geosocial.cli.flags import build_parser
from spacy_geosocial.cli.job import Job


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
    assert status == 1 and f"the {next(iter(damage))} of post" in line
