import csv
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import ReadOptions, read_posts

NOON = datetime(2024, 3, 25, 12, 30, tzinfo=UTC)
CLEAN = 'id,created_at,text\n007,2024-03-25T12:30:00Z,"Mud, ""deep""\nin Évora"\n'


@pytest.fixture
def read(tmp_path):
    def run(content, rejects=None, **options):
        path = tmp_path / "posts"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_posts(path, ReadOptions(**options), None if rejects is None else rejects.append))

    return run


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "\n\n" + CLEAN + "\n,,\n",
        "Tweets\nExported in March, by the desk\n\n" + CLEAN,
        "sep=,\n" + CLEAN + "id,created_at,text\n",
        CLEAN.replace("id,created_at,text", " Tweet ID , Date (UTC), Tweet Text"),
        CLEAN.replace("007", "'007'"),
        *(f'id{d}time{d}text\r\n007{d}2024-03-25 12:30{d}"Mud, ""deep""\nin Évora"\r\n' for d in ";\t|"),
        'user_id,id,date,time,message\n5,007,2024-03-25,12:30:00,"Mud, ""deep""\nin Évora"',
        json.dumps({"id": 7, "id_str": "007", "createdAt": "2024-03-25T12:30:00Z", "text": 'Mud, "deep"\nin Évora'}),
        json.dumps(
            {
                "id": "007",
                "timestamp": 1711369800,
                "text": "Mud…",
                "extended_tweet": {"full_text": 'Mud, "deep"\nin Évora'},
            }
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert [(post.id, post.time, post.text) for post in read(content)] == [("007", NOON, 'Mud, "deep"\nin Évora')]


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-25 14:30:00+02:00", "2024-03-25T12:30:00.000000000Z", "Mon Mar 25 12:30:00 +0000 2024"),
        *("25/03/2024 12:30", "3/25/24 12:30 PM", "25.03.2024 12:30", "March 25, 2024 8:30 AM EDT"),
        *("25 Mar 2024 14:30 GMT+2", "1711369800", "1711369800000", "45376.5208333333"),
    ],
)
def test_times(read, written):
    assert read(f'text,time\nhello,"{written}"')[0].time == NOON


@pytest.mark.parametrize(
    "written", ["yesterday", "12:30", "March", "17", "2024-03-25 12:30 IST", "31/31/2024", "9" * 400]
)
def test_an_unreadable_time_is_none_and_the_post_stays(read, written):
    assert [post.time for post in read(f"text,time\nhello,{written}")] == [None]


def test_a_later_date_settles_the_order_or_else_a_flag_must(read):
    ambiguous = "text,date\na,03/04/2024\n"
    assert read(ambiguous + "b,13/04/2024\n")[0].time.month == 4
    assert read(ambiguous + "b,04/13/2024\n")[0].time.month == 3
    assert read(ambiguous, date_order="dmy")[0].time.month == 4
    with pytest.raises(GeosocialError, match=r"line 2: '03/04/2024'.*--date-order"):
        read(ambiguous)


def test_the_time_comes_from_a_tweets_id_where_no_column_has_it(read):
    tweet_id = (1711369800000 - 1288834974657) << 22
    assert [post.time for post in read(f"id,text\n{tweet_id},a\n42,b\n1.77E+18,c\n")] == [NOON, None, None]


def test_flags_name_the_columns(read):
    (post,) = read('{"k": 1, "doc": {"words": "hi"}, "text": "no"}', text_column="doc.words", id_column="K")
    assert (post.id, post.text) == ("1", "hi")
    with pytest.raises(GeosocialError, match="no column 'when' for the time"):
        read(CLEAN, time_column="when")


@pytest.mark.parametrize(
    "header", ["Comments,Post Text", "Status,Message Text", "status,description", "alt text,caption"]
)
def test_a_count_or_a_status_is_not_taken_for_the_text(read, header):
    assert read(f"{header}\n12,Flood\n")[0].text == "Flood"


def test_a_nested_text_brings_its_own_id_and_time(read):
    line = json.dumps({"data": {"id": "5", "text": "hi", "created_at": "2024-03-25T12:30:00Z"}})
    assert [(post.id, post.time) for post in read(line, text_column="data.text")] == [("5", NOON)]
    assert [(post.id, post.time) for post in read(line)] == [("5", NOON)]


def test_a_first_post_is_not_taken_for_a_header(read):
    with pytest.raises(GeosocialError, match="no text column"):
        read("1,Flood here please send a message\n2,Dry\n")


@pytest.mark.parametrize("delimiter", ",\t")
def test_two_stray_quotation_marks_merge_no_posts(read, delimiter):
    content = 'id,text\n1,"Trapped\n2,Water\n3,Snow is 6"\n4,ok\n'.replace(",", delimiter)
    assert [post.text for post in read(content)] == ['"Trapped', "Water", 'Snow is 6"', "ok"]


@pytest.mark.parametrize("dates", ["6/13/2024\nb,14/06/2024\nc,3/4/2024", "24-03-25"])
def test_dates_that_disagree_or_may_start_with_the_year_need_the_flag(read, dates):
    with pytest.raises(GeosocialError, match="--date-order"):
        read(f"text,date\na,{dates}\n")
    assert read("text,date\na,24-03-25 12:30\n", date_order="ymd")[0].time == NOON


def test_a_clock_column_completes_a_spreadsheets_bare_date(read):
    assert read("text,date,time\na,2024-03-25 00:00:00,12:30\n")[0].time == NOON
    assert read("text,date\na,45376.25\n")[0].time == NOON.replace(hour=6, minute=0)


def test_no_cell_is_lost(read):
    assert read("text,,a,a\nhi,1,2,3\n")[0].source == {"text": "hi", "column 2": "1", "a": "2", "a 4": "3"}
    assert [post.text for post in read("text\nrain, then hail; cold\n")] == ["rain, then hail; cold"]
    assert [post.text for post in read('id\ttext\n1\t"Run" he said\n2\tok\n')] == ['"Run" he said', "ok"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"text": "cut of', "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"other": {"id": 4}}', "no text"),
        ('{"text": "a", "b": ' + "[" * 250 + "]" * 250 + "}", "nested more than 200"),
        ("[" * 100_000, "nested more than 200"),
        (json.dumps({"text": "a" * 100_001}), "over 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_rejected_and_the_rest_is_read(read, bad, cause):
    rejects, content = [], f'{{"text": "a"}}\n{bad}\n{{"text": "b"}}\n'
    assert [post.text for post in read(content, rejects)] == ["a", "b"]
    assert [(reject.position, cause in reject.cause) for reject in rejects] == [(2, True)]
    with pytest.raises(GeosocialError, match="line 2"):
        read(content)


def test_a_bad_row_costs_only_itself(read):
    rejects = []
    posts = read('id,text\n1,a,b\n2,"never, closed\n3,"fine"\n4,ok\n', rejects)
    assert ([post.id for post in posts], [reject.position for reject in rejects]) == (["3", "4"], [2, 3])


def test_a_post_with_no_words_is_kept_and_a_row_of_totals_is_not(read):
    rejects = []
    assert [post.id for post in read("id,text,likes\n,,count\n1.0,,3\n2,hi,4\nTotal,,7\n", rejects)] == ["1", "2"]
    assert [reject.position for reject in rejects] == [2, 5]


def test_another_encoding_is_named_by_a_flag(read):
    with pytest.raises(GeosocialError, match="--encoding"):
        read(CLEAN.encode("cp1252"))
    assert read(CLEAN.encode("cp1252"), encoding="cp1252")[0].text.endswith("Évora")


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_texts_come_back_from_a_table(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.mktemp("table") / "posts.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [post.text.lstrip(" ") for post in read_posts(path)] == [text.lstrip(" ") for text in texts]


@given(
    st.sampled_from([b"", b"text,time\n", b'{"text": "a"}\n']), st.binary() | st.text('",\n\r{}[]:1a/ ').map(str.encode)
)
def test_any_bytes_give_posts_or_a_clear_error(read, start, rest):
    try:
        assert read(start + rest, [])
    except GeosocialError as error:
        assert "\n" not in str(error)


def test_a_spreadsheets_unformatted_date_and_time_are_joined(read):
    assert [post.time for post in read("text,date,time\na,45376,12:30\nb,45376,0.520833333\n")] == [NOON, NOON]


def test_a_time_with_no_zone_is_in_the_one_that_is_given(read):
    written = ["2024-03-25 20:30", "25 Mar 2024 8:30 p.m.", "45376.8541666667", "2024-03-25T12:30Z", "1711369800"]
    assert {post.time for post in read("\na,".join(["text,time", *written]), input_timezone="utc+8")} == {NOON}


def test_a_tables_other_columns_are_found(read):
    header = (
        "Tweet Id,text,Username,lang,user_location,user_description,user_timezone,tweet_coord,in_reply_to_status_id"
    )
    (post,) = read(f'{header}\n5,RT @echo: ask @desk or a@b.example,@gauge,EN-gb,Derby,Levels,London,"[52.6, -1.1]",NA')
    assert post.facts() == {
        **{"id": "5", "time": None, "link": "https://x.com/gauge/status/5", "language": "en", "author": "gauge"},
        **{"profile": "Derby", "description": "Levels", "timezone": "London", "geotag": {"lat": 52.6, "lon": -1.1}},
        **{"repost_of": {"id": None, "author": "echo"}, "mentions": ["echo", "desk"]},
    }


def test_posts_never_share_an_id_that_a_spreadsheet_rounded(read_saved):
    posts = read_saved("id,text\n1.77E+18,a\n1.77E+18,b\n1e234,c\n")
    assert (len({post.id for post in posts}), posts[2].id, posts.counts["rounded_ids"]) == (3, "1e234", 2)


def test_a_null_text_is_an_empty_one(read):
    assert [post.text for post in read('{"id": 1, "text": null}\n{"full_text": null, "text": "a"}\n')] == ["", "a"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Send a message", "Got your message, what time"],
        ["[BREAKING] Weir floods", '"Run" he said', "{sigh}"],
        ["1,000 homes flooded", "2,000 left"],
        ["Rain, then hail", "Mud, then sun"],
    ],
)
def test_plain_lines_are_posts(read, lines):
    assert [post.text for post in read("\r\n\r\n".join(lines))] == lines


def test_a_flag_makes_any_line_a_post(read):
    with pytest.raises(GeosocialError, match="no text column"):
        read("id,words\n1,a\n")
    assert [post.text for post in read("id,words\n1,a\n", lines=True)] == ["id,words", "1,a"]


def test_a_long_row_is_rejected_and_an_endless_one_is_refused(read):
    rejects = []
    assert len(read("text,more\na,1\nb," + "c" * 10_000_001 + "\nd,2\n", rejects)) == 2
    assert [(reject.position, "over the limit" in reject.cause) for reject in rejects] == [(3, True)]
    with pytest.raises(GeosocialError, match="line 2 is over the limit"):
        read("text\n" + "c" * 50_000_001)
