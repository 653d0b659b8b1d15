"""Tables as collectors' scripts, `cat` and spreadsheets leave them."""

import csv
import gzip
import io
from datetime import UTC, datetime

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial.posts import warnings_of

NOON = datetime(2024, 3, 25, 12, 30, tzinfo=UTC)
TWEET_ID = (1711369800000 - 1288834974657) << 22


def table(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def test_printed_bytes_are_decoded(read_saved):
    text = "RT @desk: Évora's weir…\n@gauge"
    (post,) = read_saved(table(("id", "text", "user_location"), (1, text.encode(), "León".encode())))
    assert (post.text, post.profile, post.mentions) == (text, "León", ("desk", "gauge"))
    assert (post.repost_of.author, post.source["text"]) == ("desk", str(text.encode()))
    assert read_saved(f"{text.encode()}\nb'day at Ann's'\n").texts == [text, "b'day at Ann's'"]


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_comes_back_from_printed_bytes(read_all, text):
    assert read_all(pandas.DataFrame({"id": [1], "text": [str(text.encode())]})).texts == [text]


@pytest.mark.parametrize(
    ("clock", "zone"),
    [("18:00", "+0530"), ("20:30", "800"), ("07:30", "-500"), ("08:30", "EDT"), ("20:30", "Asia/Manila")],
)
def test_a_time_is_local_to_the_zone_beside_it(read_saved, clock, zone):
    (post,) = read_saved(f"id,date,time,timezone,tweet\n1,2024-03-25,{clock}:00,{zone},Mud\n")
    assert (post.time, post.timezone) == (NOON, None)


@pytest.mark.parametrize("zone", ["IST", "+0430"])
def test_a_tweets_id_settles_a_zone_that_twint_leaves_unclear_or_wrong(read_saved, zone):
    header = "id,conversation_id,created_at,date,time,timezone,tweet"
    posts = read_saved(f"{header}\n{TWEET_ID},1,2024-03-25 18:00:00 IST,2024-03-25,18:00:00,{zone},Mud\n")
    assert (posts[0].time, warnings_of(posts.counts)) == (NOON, [])


def test_an_unclear_zone_is_warned_of_where_the_time_has_none(read_saved):
    content = "date,timezone,text\n2024-03-25 18:00,IST,a\n2024-03-25 12:30Z,IST,b\n"
    assert read_saved(content).counts["local_times"] == 1
    assert [post.time for post in read_saved(content, input_timezone="Asia/Kolkata")] == [NOON, NOON]


@pytest.mark.parametrize(
    "second",
    [
        "text,lang,id\nb,en,2\n",
        '\ufeff"Text","ID"\nb,2\n',
        "lang,likes,id,text\nen,4,2,b\n",
        "tweet,tweet_id\nb,2\n",
    ],
)
def test_joined_files_each_keep_their_own_header(read_saved, second):
    posts = read_saved("id,lang,text\n1,en,a\n" + second)
    assert ([(post.id, post.text) for post in posts], posts.rejects) == ([("1", "a"), ("2", "b")], [])


def test_a_row_with_a_columns_name_in_it_is_no_header(read_saved):
    assert read_saved("from,type,content\nuser,text,Mud\nuser,photo,content\n").texts == ["Mud", "content"]


@pytest.mark.parametrize(
    ("cell", "geotag", "count"),
    [
        ("29.7, -95.4", (29.7, -95.4), None),
        ("[-95.4, 29.7]", (29.7, -95.4), None),
        ("POINT (-1.1 52.6)", (52.6, -1.1), None),
        ("{'type': 'Point', 'coordinates': [-1.1, 52.6]}", (52.6, -1.1), None),
        ("[0.0, 0.0]", None, None),
        ("52.6, -1.1", None, "unordered_geotags"),
        ("29.7 N, 95.4 W", None, "unreadable_geotags"),
    ],
)
def test_bare_coordinates_are_read_where_their_order_is_plain(read_saved, cell, geotag, count):
    posts = read_saved(table(("text", "Coordinates"), ("Mud", cell)))
    assert posts[0].geotag == geotag
    assert [name for name in posts.counts if name.endswith("geotags")] == [count] * len(warnings_of(posts.counts))
    assert bool(count) == bool(warnings_of(posts.counts))


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float[pyarrow]"])
def test_posts_never_share_an_id_that_a_narrow_float_rounded(read_all, tmp_path, dtype):
    from datasets import Dataset

    ids = pandas.Series([7.0, 123456789.0, 123456790.0]).astype("float32").astype(dtype)
    frame = pandas.DataFrame({"id": ids, "user_id": ids, "text": list("abc")})
    frame.to_parquet(tmp_path / "posts.parquet")
    for posts in map(read_all, (frame, tmp_path / "posts.parquet", Dataset.from_pandas(frame))):
        assert (posts[0].id, len({post.id for post in posts}), posts.counts["rounded_ids"]) == ("7", 3, 2)
        assert [post.author_id for post in posts] == ["7", None, None]


def test_a_sheets_ids_keep_their_zeros_and_a_later_header_its_order(read_all, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.create_sheet("Posts")
    for row in [(), ("id", "text"), (7, "a"), ("007", "b"), (7, "c"), ("text", "id"), ("d", 12)]:
        sheet.append((None, *row))
    sheet["B3"].number_format = sheet["C7"].number_format = "00000"
    book.save(tmp_path / "posts.xlsx")
    assert [post.id for post in read_all(tmp_path / "posts.xlsx")] == ["00007", "007", "7", "00012"]


@pytest.mark.parametrize("row", ["{n},{text}", "{n},{text},en", "2024-03-25 12:3{n},ann,{text},en"])
@pytest.mark.parametrize("text", ["Water at\nthe weir", "Water\n\n3 trapped\nat the weir"])
def test_a_text_with_unquoted_line_breaks_is_read_whole(read_saved, row, text):
    header = {1: "id,text", 2: "id,text,lang", 3: "date,user,text,lang"}[row.count(",")]
    posts = read_saved("\n".join([header, row.format(n=1, text=text), row.format(n=2, text="Dry"), ""]))
    assert (posts.texts, posts.rejects) == ([text, "Dry"], [])


@pytest.mark.parametrize(
    "content",
    [
        "text,id\nWater at\nthe weir,1\nDry,2\n",
        "user,text,lang\nann,Water at\nthe weir,en\nbob,Dry,en\n",
        "id,text\n1,Water at\nthe weir, send help\n2,Dry\n",
    ],
)
def test_lines_that_may_be_one_row_or_two_are_rejected_together(read_saved, content):
    posts = read_saved(content)
    assert (posts.texts, [reject.position for reject in posts.rejects]) == (["Dry"], [2])
    assert "Water at\nthe weir" in posts.rejects[0].record


def test_short_rows_and_a_note_under_the_table_are_not_joined(read_saved):
    assert read_saved("id,text,lang\n1,a\n2,b\n3,c,en\n").texts == ["a", "b", "c"]
    assert read_saved("author,text\n1984,a\nAnn Lee,b\nbob,c\n").texts == ["a", "b", "c"]
    assert read_saved("id,text\n1,a\n  \n2,b\n").texts == ["a", "b"]
    for note in ("\nExported in March\n", "Grand total,\n"):
        assert read_saved("id,text\n1,a\n" + note).texts == ["a"]


def test_the_row_before_a_cut_is_kept(read_saved):
    assert read_saved(gzip.compress(b"id,text\n1,a\n2,b\n")[:-4]).texts == ["a", "b"]
