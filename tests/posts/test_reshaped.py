"""Posts that have been through pandas, a spreadsheet, an SDK or a newer version of an API."""

from datetime import UTC, datetime

import datasets
import pandas
import pytest

NOON = datetime(2024, 3, 25, 12, 30, tzinfo=UTC)
USER = {"id_str": "8", "screen_name": "gauge", "location": "Derby"}
TWEET = {"created_at": "Mon Mar 25 12:30:00 +0000 2024", "user": USER, "entities": {"hashtags": []}}
ORIGINAL = {"id_str": "5", "text": "Mud…", "extended_tweet": {"full_text": "Mud, deep"}, "user": {"screen_name": "b"}}
NAMING = {"user_mentions": [{"screen_name": "b"}]}
TWEETS = [
    TWEET | {"id_str": "a1", "text": "[1]", "coordinates": {"type": "Point", "coordinates": [-1.5, 53.8]}},
    TWEET | {"id_str": "a2", "text": "Weir…", "extended_tweet": {"full_text": "Weir &amp; lock shut"}},
    TWEET | {"id_str": "a3", "text": "RT @b: Mu…", "retweeted_status": ORIGINAL, "entities": NAMING},
]
PERSON = {"id": "8", "username": "gauge", "location": "Derby"}
V2 = {"id": "1772234567890123456", "author_id": "8", "created_at": "2024-03-25T12:30:00Z", "text": "Weir…"}
LONG_V2 = V2 | {"author": PERSON, "note_tweet": {"text": "Weir shut"}, "geo": {"geo": {"bbox": [1, 2, 3, 4]}}}
STATUS = {"id": "s1", "created_at": "2024-03-25T12:30:00Z", "content": "<p>Weir shut</p>", "account": {"acct": "gauge"}}


def told(posts):
    return [(post.text, post.facts()) for post in posts]


@pytest.mark.parametrize("records", [TWEETS, [LONG_V2], [STATUS]])
@pytest.mark.parametrize("tabulate", [pandas.json_normalize, pandas.DataFrame])
def test_a_platforms_records_read_the_same_as_a_table(read_all, read_saved, records, tabulate):
    frame = tabulate(records)
    assert told(read_all(frame)) == told(read_saved(frame.to_csv())) == told(read_saved(records))


def test_such_a_table_keeps_its_own_columns_and_its_row(read_saved):
    (post,) = read_saved(pandas.json_normalize(TWEETS[1:2]).assign(lat=1, lon=2).to_csv(index=False))
    assert (post.text, post.geotag, post.source["user.location"]) == ("Weir & lock shut", (1, 2), "Derby")


def test_a_row_with_no_full_text_has_its_short_one(read_saved):
    assert read_saved("id,text,full_text\n1,Weir…,Weir shut\n2,Mud,\n").texts == ["Weir shut", "Mud"]


def test_twarcs_table_gets_its_line_breaks_back(read_saved):
    table = "id,text,author_id,author.username,__twarc.version\n1772234567890123456,Derby\\nfloods,8,gauge,2\n"
    assert read_saved(table).texts == ["Derby\nfloods"]


def test_no_rounded_id_is_given_as_an_authors_or_another_posts(read_all):
    frame = pandas.DataFrame({"text": ["a", "b"], "user_id": [2**53 + 1, None], "in_reply_to_id": [2**60 + 1, None]})
    post = read_all(frame)[0]
    assert (post.author_id, post.reply_to) == (None, (None, None))


def test_an_empty_split_costs_no_other(read_all):
    train = datasets.Dataset.from_dict({"text": ["Weir shut"]})
    posts = read_all(datasets.DatasetDict(test=train.select([]), train=train))
    assert (posts.texts, posts.counts["files_left_out"]) == (["Weir shut"], 1)


def test_the_newer_names_of_x(read_saved):
    repost = V2 | {"text": "RT @echo: Mu…", "referenced_posts": [{"type": "reposted", "id": "5"}]}
    includes = {"users": [PERSON], "posts": [{"id": "5", "text": "Mud…", "note_post": {"text": "Mud, deep"}}]}
    posts = read_saved([{"data": [V2 | {"note_post": {"text": "Weir shut"}}, repost], "includes": includes}])
    assert (posts.texts, posts[1].repost_of) == (["Weir shut", "RT @echo: Mud, deep"], ("5", "echo"))


def view(key, **record):
    return {"uri": f"at://did:plc:a/app.bsky.feed.post/{key}", "record": {"text": key, **record}}


def test_the_second_jetstream_and_blueskys_python_sdk(read_saved):
    kind = "network.bsky.jetstream.subscribeEvents#"
    commit = {"$type": f"{kind}commit", "did": "did:plc:a", "collection": "app.bsky.feed.post", "rkey": "k"}
    created = commit | {"operation": "create", "record": {"text": "k", "createdAt": NOON.isoformat()}}
    events = [created, commit | {"operation": "delete"}, {"$type": f"{kind}identity", "did": "did:plc:a"}]
    posts = read_saved([{"$type": "message", "payload": event} for event in events])
    assert told(posts) == told(read_saved([view("k", created_at=NOON.isoformat())]))
    assert (posts[0].time, posts.counts["skipped"]) == (NOON, 2)


def test_a_thread_gives_every_reply(read_saved):
    replies = [{"post": view("c"), "replies": [{"post": view("d")}]}]
    thread = {"post": view("b"), "parent": {"post": view("a")}, "replies": replies}
    assert read_saved([{"thread": thread}]).texts == list("abcd")

    def comment(body, *answers):
        data = {"id": body, "subreddit": "rivers", "created_utc": 1711369800, "body": body}
        listing = {"kind": "Listing", "data": {"children": answers}}
        return {"kind": "t1", "data": data | {"replies": listing if answers else ""}}

    posts = read_saved([comment("a", comment("b", comment("c")), {"kind": "more", "data": {"count": 2}})])
    assert (posts.texts, posts.counts["skipped"], "replies" in posts[0].source) == (list("abc"), 1, False)


@pytest.mark.parametrize("body", ["selftext", "body"])
def test_a_table_of_submissions_keeps_their_titles(read_saved, body):
    (post,) = read_saved(f"title,score,id,url,created,{body}\nWeir shut,1,ab1,,1711369800.0,Since noon\n")
    assert (post.text, post.time) == ("Weir shut\n\nSince noon", NOON)


@pytest.mark.parametrize(
    "content",
    [
        'id,text,date\n"=""7""",a,202403251230\n',
        'id,text,date\n7,a,"12:30 PM · Mar 25, 2024"\n',
        "id,text,date\n7,a,Mon Mar 25 2024 14:30:00 GMT+0200 (Eastern European Standard Time)\n",
        "id,text,Date (UTC+8)\n7,a,2024-03-25 20:30\n",
        "id,text,date_utc,time_utc\n7,a,2024-03-25,12:30\n",
        "id,text,Date,Time (UTC+8)\n7,a,2024-03-25,20:30\n",
        "id,text,Sent Date,Sent Time\n7,a,2024-03-25,12:30\n",
        "id,Link Text,Post,Download Date,Post Date\n7,b,a,2025-01-01,2024-03-25 12:30\n",
        [{"id": {"$numberLong": "7"}, "text": "a", "created_at": {"$date": "2024-03-25T12:30:00Z"}}],
        [{"id": 7, "geometry": None, "properties": {"text": "a", "date": "2024-03-25 12:30"}}],
    ],
)
def test_ids_texts_and_times_as_other_tools_save_them(read_saved, content):
    assert [(post.id, post.text, post.time) for post in read_saved(content)] == [("7", "a", NOON)]


def test_a_headers_zone_comes_before_the_flags_and_an_unclear_one_is_warned_of(read_saved):
    assert read_saved("text,date_utc\na,2024-03-25 12:30\n", input_timezone="Asia/Manila")[0].time == NOON
    assert read_saved("text,Date (CST)\na,2024-03-25 12:30\n").counts["local_times"] == 1


@pytest.mark.parametrize(
    "content",
    [
        *(
            "id,text\n112233445566778899,a\n",
            "id,text\n10158123456789012,a\n",
            "message_id,text\n1221234567890123456,a",
        ),
        *("text,date\na,1.71E+09\n", "text,date\na,25/03/2567 12:30\n"),
    ],
)
def test_no_time_is_better_than_a_wrong_one(read_saved, content):
    assert read_saved(content)[0].time is None


def test_a_long_id_makes_no_tweet_of_a_record_with_a_time_of_its_own(read_saved):
    (post,) = read_saved([{"id": "1221234567890123456", "author_id": "8", "text": "a", "timestamp": 1711369800}])
    assert (post.time, post.link) == (NOON, None)


def test_a_part_of_a_row_is_no_post(read_saved):
    posts = read_saved('id,text,lang\n1,Weir\nshut at 9,en\n2,"A \\"wall\\", of mud",en\n3,Mud\n4,Cut of')
    assert (posts.texts, [it.position for it in posts.rejects]) == (["Weir\nshut at 9", 'A "wall", of mud', "Mud"], [6])


@pytest.mark.parametrize(
    ("start", "hour"),
    [
        *(
            ("2024/3/25 晚上8:30", 20),
            ("2024/3/25 中午12:30", 12),
            ("2024/3/25 凌晨12:30", 0),
            ("25/3/24, 11:30 at night", 23),
        ),
        *(("25/3/24, 1:30 at night", 1), ("25/03/2024 2:30 da tarde", 14), ("25/3/24, 12:30 a. m.", 0)),
        *(("25/3/24, 11:30 AM", 11), ("25/3/24, 12:30 PM", 12), ("\u200f٢٥\u200f/٣\u200f/٢٠٢٤، ١٠:٣٠ م", 22)),
    ],
)
def test_whatsapps_parts_of_the_day(read_saved, start, hour):
    (post,) = read_saved(f'{start} - Desk "North": Weir shut\n')
    assert (post.time, post.author, post.text) == (NOON.replace(hour=hour), 'Desk "North"', "Weir shut")
