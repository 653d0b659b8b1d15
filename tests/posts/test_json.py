import json
import tracemalloc

import exports as x
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import read_posts

ROWS = [{"id": "1", "text": "a é"}, {"id": "2", "text": "b"}, {"id": "3", "text": "c"}]
COLUMNS = {name: [row[name] for row in ROWS] for name in ("id", "text")}
LAYOUTS = {
    "lines": lambda rows: "\n".join(rows) + "\n",
    "compact": lambda rows: "[" + ", ".join(rows) + "]",
    "a record a line": lambda rows: "[\n" + ",\n".join(rows) + "\n]",
    "indented": lambda rows: "[\n" + ",\n".join("  " + row.replace(", ", ",\n    ") for row in rows) + "\n]",
    "wrapped": lambda rows: '{\n "posts": [\n\n' + ",\n".join("  " + row for row in rows) + "\n ]\n}",
}


@pytest.mark.parametrize(
    "content",
    [
        *(layout(list(map(json.dumps, ROWS))) for layout in LAYOUTS.values()),
        "".join(map(json.dumps, ROWS)),
        "\r".join(map(json.dumps, ROWS)),
        "".join(json.dumps(row, indent=2) + "\r\n" for row in ROWS),
        json.dumps(ROWS[:1]) + "\n" + json.dumps(ROWS[1:]),
        json.dumps(ROWS, ensure_ascii=False).encode("utf-16"),
        json.dumps(ROWS, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps({"message": "OK", "results": ROWS}),
        json.dumps({"count": 3, "sightings": ROWS}),
        json.dumps({row["id"]: row for row in ROWS}),
        json.dumps(COLUMNS),
        json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
        json.dumps({"columns": ["id", "text"], "index": [0, 1, 2], "data": [list(row.values()) for row in ROWS]}),
    ],
)
def test_a_table_reads_the_same_in_any_layout(read_saved, content):
    posts = read_saved(content)
    assert ([post.source for post in posts], posts.rejects) == (ROWS, [])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": "9", "text": oops}', "not valid JSON"),
        ('{"id": "9", "text": "a", "b": ' + "[" * 300 + "]" * 300 + "}", "nested more than 200"),
        ('{"id": "9", "b": ' + "[" * 5000 + "]" * 5000 + "}", "nested more than 200"),
        ('{"id": "9", "text": "' + "a" * 10_100_000 + '"}', "over the limit of 10,000,000"),
        ('{"id": "9", "text": "caf\udce9"}', "--encoding"),
    ],
    ids=["syntax", "deep", "deeper", "long", "encoding"],
)
def test_a_bad_record_costs_only_itself(read_saved, layout, bad, cause):
    first, *others = map(json.dumps, ROWS)
    posts = read_saved(LAYOUTS[layout]([first, bad, *others]).encode(errors="surrogateescape"))
    assert [post.id for post in posts] == ["1", "2", "3"]
    assert [(cause in reject.cause, '"9"' in reject.record) for reject in posts.rejects] == [(True, True)]


def test_a_line_cut_anywhere_is_one_reject_with_its_number(read_saved):
    line, good = json.dumps({"id": 1.5, "a": [{"b": None}], "text": "é"}), json.dumps(ROWS[1])
    for end in range(1, len(line)):
        for position in (1, 2, 4):
            lines = [good] * 3
            lines.insert(position - 1, line[:end])
            posts = read_saved("\n".join(lines))
            assert (len(posts), [reject[1::2] for reject in posts.rejects]) == (3, [(position, line[:end].strip())])


@pytest.mark.parametrize("document", [ROWS, x.TELEGRAM])
def test_a_document_that_is_cut_off_gives_the_posts_before_the_cut_and_says_so(read_saved, document):
    whole = json.dumps(document, indent=2)
    posts = read_saved(whole[: whole.rindex('"text"')])
    assert posts.texts == read_saved(whole).texts[:-1]
    assert (len(posts.rejects), posts.counts["damaged_files"]) == (1, 1)


def test_odd_values_lose_no_post(read_saved):
    line = '{"id": 123456789012345678901234567890, "text": "cut \\ud83d", "score": NaN}'
    (post,) = read_saved(f"[{line}]")
    assert (post.id, post.text, post.source["score"]) == ("123456789012345678901234567890", "cut \ufffd", None)
    assert read_saved(line + "\n") == [post]


def test_a_line_with_no_end_is_refused(read_saved):
    with pytest.raises(GeosocialError, match="line 2 is over the limit of 50,000,000"):
        read_saved(b'{"text": "a"}\n{"text": "' + b"a" * 51_000_000)


@pytest.mark.parametrize("key", ["messages", "unknown"])
def test_a_document_longer_than_a_record_may_be_is_read_in_parts(read_saved, key):
    messages = [x.TELEGRAM["messages"][2] | {"id": number, "text": "a" * 50_000} for number in range(220)]
    chat = {"name": "Flood desk", "type": "public_channel", "id": 55, key: messages}
    document = (
        {"contacts": {"list": [{}]}, "chats": {"list": [chat, x.TELEGRAM]}} if key == "messages" else {key: messages}
    )
    posts = read_saved(json.dumps(document))
    assert (len(posts), posts.rejects) == (223 if key == "messages" else 220, [])
    assert posts[219].id == ("55/219" if key == "messages" else "219")


def test_a_long_array_is_never_held_whole(save):
    path = save(json.dumps([{"id": number, "text": "a" * 2000} for number in range(5000)]))
    next(iter(read_posts(path)))  # for its imports
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_posts(path)) == 5000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_a_point_feature_is_a_post_with_a_geotag(read_saved):
    feature = {"type": "Feature", "properties": ROWS[0], "geometry": {"type": "Point", "coordinates": [-1.1, 52.6]}}
    (post,) = read_saved([{"type": "FeatureCollection", "features": [feature]}])
    assert (post.id, post.geotag) == ("1", (52.6, -1.1))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab{]"), inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(VALUES, min_size=1, max_size=4), st.sampled_from([None, 0, 2, "\t"]), st.integers(-200, 0))
def test_any_records_come_back_wherever_a_block_ends(read_saved, values, indent, before_block):
    rows = [{"id": number, "text": "a", "extra": value} for number, value in enumerate(values)]
    content = " " * (2**16 + before_block) + json.dumps(rows, indent=indent, ensure_ascii=False)
    assert [post.source for post in read_saved(content)] == rows
