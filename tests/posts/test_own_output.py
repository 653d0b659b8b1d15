import json
from dataclasses import replace

import exports as x
import pytest
from spacy.tokens import DocBin

from spacy_geosocial import GeosocialError


@pytest.fixture
def annotate(geosocial, save, read_all):
    odd = {"id": "007", "text": "=Leicester and Derby\r\n'flooded' ", "note": "n" * 200_000}
    source = save([*x.RECORDS, x.V1 | {"id_str": "5", "coordinates": None}, odd], "posts.jsonl")

    def run(name, *flags):
        assert geosocial("annotate", source, "-o", source.with_name(name), "--area", "world", *flags)[0] == 0
        return read_all(source.with_name(name))

    return read_all(source), run


def test_each_format_reads_back_with_nothing_lost(annotate):
    posts, run = annotate
    written = run("out.jsonl")
    assert [replace(post, analysis={}) for post in written] == posts
    for name in ("out.csv", "out.parquet", "out.spacy"):
        assert run(name) == written
    assert [replace(post, analysis={}) for post in run("out.geojson")] == posts


def test_a_row_for_each_mention_gives_each_post_once_and_no_place_as_its_geotag(annotate):
    _, run = annotate
    posts = run("mentions.csv", "--per-mention")
    assert [(post.text, post.geotag) for post in posts if post.id == "007"] == [
        ("=Leicester and Derby\r\n'flooded' ", None)
    ]
    assert posts.counts["skipped: further mention of a post"]


def test_anothers_docs_give_their_texts(read_saved, nlp):
    assert read_saved(DocBin(docs=map(nlp.make_doc, ["Rain  again", "Dry"])).to_bytes()).texts == ["Rain  again", "Dry"]


def test_naming_our_own_text_column_loses_nothing(read_saved):
    (post,) = read_saved([{"id": "1", "text": "a", "analysis": {"version": 1}}], text_column="Text")
    assert post.analysis == {"version": 1}


def test_a_newer_format_is_refused(read_saved):
    with pytest.raises(GeosocialError, match="upgrade"):
        read_saved(json.dumps({"text": "a", "analysis": {"version": 99}}))
