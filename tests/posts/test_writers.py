import csv
import io
import json
import sys
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import Post, Reference
from spacy_geosocial.posts.writers import from_csv_row, from_doc, write_records, writer_for
from spacy_geosocial.run import annotate

LONG_ID = "1234567890123456789"
POSTS = [
    Post("plain", "All quiet"),
    Post(
        LONG_ID,
        "Fire near Lisbon #PortoFire",
        datetime(2024, 3, 25, 12, 30, tzinfo=UTC),
        {"big": 2**70, "half": "\ud83d"},
        added={"checked": True},
        box=(-9.5, 38.5, -9.0, 39.0),
        link="https://example.org/1",
        language="en",
        author="=desk",
        author_id=LONG_ID,
        profile="Lisboa",
        description="two\nlines",
        timezone="Lisbon",
        repost_of=Reference(None, None),
        reply_to=Reference(LONG_ID, "other"),
        mentions=("one", "two words"),
    ),
    Post("tagged", "", geotag=(0.0, -1.5)),
]


@pytest.fixture(scope="module")
def records(nlp):
    return list(annotate(nlp, POSTS))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def rows_of(path):
    return csv_rows(path.read_bytes()) if path.suffix == ".csv" else pq.read_table(path).to_pylist()


def test_csv_gives_its_records_back(records, tmp_path):
    write_records(records, tmp_path / "out.csv")
    rows = rows_of(tmp_path / "out.csv")
    assert list(map(from_csv_row, rows)) == records
    assert {rows[1][f"{name}_text"] for name in ("id", "author_id", "reply_to_id")} == {f"id {LONG_ID}"}
    assert rows[1]["class"] == records[1]["analysis"]["classes"]["label"]


def test_parquet_is_typed_and_gives_its_records_back(records, tmp_path):
    write_records(records, tmp_path / "out.parquet")
    rows = rows_of(tmp_path / "out.parquet")
    assert [rows[1][name] for name in ("id", "time", "geotag_lat", "start")] == [LONG_ID, POSTS[1].time, 38.75, 10]
    assert [from_csv_row(row) | {"time": None} for row in rows] == [record | {"time": None} for record in records]


def test_geojson_has_one_set_of_properties(records, tmp_path):
    write_records(records, tmp_path / "out.geojson")
    properties = [feature["properties"] for feature in json.loads((tmp_path / "out.geojson").read_bytes())["features"]]
    assert len(properties) == 4 and len(set(map(tuple, properties))) == 1
    assert [properties[2][name] for name in ("mention", "author", "added")] == ["Porto", "=desk", {"checked": True}]


def test_a_number_that_json_lacks_is_written_as_text(records):
    piece = writer_for(None).piece([records[0] | {"source": {"big": float("inf")}}])
    assert json.loads(piece)["source"] == {"big": "Infinity"}


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_a_row_for_each_mention(records, tmp_path, ending):
    write_records(records, tmp_path / f"out.{ending}", per_mention=True)
    rows = rows_of(tmp_path / f"out.{ending}")
    assert [(row["id"], row["mention"], row["country"]) for row in rows] == [
        (LONG_ID, "Lisbon", "PT"),
        (LONG_ID, "Porto", "PT"),
    ]
    assert rows[0].keys().isdisjoint({"analysis", "source"})


@pytest.mark.parametrize("ending", ["jsonl", "csv", "geojson", "parquet", "spacy"])
def test_the_source_can_be_left_out_and_no_posts_are_a_valid_file(geosocial, tmp_path, ending):
    def opened(*options):
        path = tmp_path / f"out.{ending}"
        assert geosocial("annotate", tmp_path / "in.csv", "-o", path, *options)[0] == 0
        if ending == "spacy":
            return list(map(from_doc, DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)))
        if ending == "geojson":
            return json.loads(path.read_bytes())["features"]
        return path.read_bytes().splitlines() if ending == "jsonl" else rows_of(path)

    (tmp_path / "in.csv").write_text("text,note\nSnow in Oslo,private\n")
    assert "private" in str(opened())
    assert "Oslo" in str(bare := opened("--no-source")) and "private" not in str(bare)
    assert opened("--keyword", "rain") == []


def test_docs_keep_every_annotation(geosocial, tmp_path, read_jsonl, monkeypatch):
    (tmp_path / "in.csv").write_text("id,text\n1,pls help Oslo #snowstorm\n2,\n")
    for name in ("out.spacy", "out.jsonl"):
        geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / name)
    docs = list(DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("en").vocab))
    assert list(map(from_doc, docs)) == read_jsonl(tmp_path / "out.jsonl")
    doc = docs[0]
    assert (doc._.post["id"], doc[0].norm_, doc[1].pos_, len(doc.cats)) == ("1", "please", "VERB", 10)
    assert doc.spans["places"][0]._.place.country == "NO"
    monkeypatch.setattr("spacy_geosocial.posts.writers.DocBinWriter.most_posts", 1)
    assert "at most 1 posts" in geosocial("annotate", tmp_path / "in.csv", "-o", tmp_path / "out.spacy")[1][-1]


@given(st.lists(st.text(st.sampled_from("=+-@'\",; \t\r\n1a＝") | st.characters(), min_size=1), min_size=3, max_size=3))
def test_no_cell_is_a_formula_and_every_text_comes_back(texts):
    record = Post(texts[0], "", author=texts[1]).facts() | {"text": texts[2], "analysis": {"version": 1}}
    writer = writer_for(None, "csv")
    (row,) = csv_rows(writer.head + writer.piece([record]))
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row.values())
    assert from_csv_row(row) == record or any("\ud800" <= character <= "\udfff" for character in "".join(texts))


def test_a_text_too_long_for_a_cell_is_cut_but_not_lost():
    text = "🔥" * 17_000 + ",=1+1"
    record = {"id": "1", "time": None, "text": text, "source": {"body": text, "n": -1e30}, "analysis": {"version": 1}}
    writer = writer_for(None, "csv")
    (row,) = csv_rows(writer.head + writer.piece([record]))
    assert (row["text"], from_csv_row(row)) == ("🔥" * 16_383, record)
    assert "=" not in "".join(row.values())


def test_the_lack_of_pyarrow_names_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(GeosocialError, match=r"spacy-geosocial\[parquet\]"):
        write_records([], tmp_path / "out.parquet")
