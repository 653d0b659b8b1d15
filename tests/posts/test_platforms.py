import json
import shutil
from datetime import timedelta

import exports as x
import pytest

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import warnings_of

TWEET = {
    "id": x.TWEET_ID,
    "time": "2024-03-25T12:30:00Z",
    "link": f"https://x.com/river_watch/status/{x.TWEET_ID}",
    "language": "en",
    "author": "river_watch",
    "author_id": "7",
    "profile": "Leicester",
    "description": "Levels, daily",
    "geotag": {"lat": 52.6, "lon": -1.1},
    "reply_to": {"id": "41", "author": "rain_gauge"},
    "mentions": ["levee_desk"],
}


@pytest.mark.parametrize(
    ("record", "more"),
    [
        (x.V1, {"timezone": "London", "box": list(x.BOX)}),
        (x.ACTIVITY, {"timezone": "London", "box": list(x.BOX)}),
        (x.V2_PAGE, {"box": list(x.BOX)}),
        (x.SNSCRAPE, {}),
    ],
    ids=["v1", "activity", "v2", "snscrape"],
)
def test_a_tweet_is_the_same_in_each_layout(read_saved, record, more):
    post = read_saved([record | {"a_new_field": {"text": [1]}}])[0]
    assert (post.text, post.facts()) == (x.WHOLE, TWEET | more)


def test_a_page_reads_as_its_flattened_tweets_do(read_saved):
    posts = read_saved([x.V2_PAGE])
    assert posts[0].source["author"]["location"] == "Leicester"
    assert read_saved([post.source for post in posts]) == posts
    assert read_saved([x.V2_PAGE | {"data": x.V2_PAGE["data"][0]}]) == posts[:1]


@pytest.mark.parametrize(
    "record",
    [
        x.V1_RETWEET,
        x.V2_PAGE,
        {"id": "tag:99", "verb": "share", "actor": {"preferredUsername": "echo"}, "body": "RT…", "object": x.ACTIVITY},
        {"id": 99, "renderedContent": "RT…", "user": {"username": "echo"}, "retweetedTweet": x.SNSCRAPE},
    ],
)
def test_a_retweet_has_the_whole_text_and_its_own_author(read_saved, record):
    post = read_saved([record])[-1]
    assert (post.text, post.author, post.geotag) == (f"RT @river_watch: {x.WHOLE}", "echo", None)
    assert post.repost_of == (x.TWEET_ID, "river_watch")


def test_a_box_gives_its_centre_as_approximate_and_never_a_corner(read_saved):
    corner = {"coordinates": {"longitude": -1.5, "latitude": 52.0}, "place": {"name": "Leicestershire"}}
    fiji = {"bounding_box": {"coordinates": [[[177, -19], [177, -17], [-179, -17], [-179, -19]]]}}
    boxed, scraped, across = read_saved(
        [x.V1 | {"coordinates": None}, x.SNSCRAPE | corner, x.V1 | {"coordinates": None, "place": fiji}]
    )
    assert boxed.facts()["geotag"] == {"lat": 52.5, "lon": -1.25, "approximate": True}
    assert "geotag" not in scraped.facts()
    assert across.facts()["geotag"] == {"lat": -18, "lon": 179, "approximate": True}


def test_what_is_no_post_is_counted_by_its_kind(read_saved):
    like = x.JETSTREAM | {"commit": {"operation": "create", "collection": "app.bsky.feed.like"}}
    others = [
        *({"delete": {"status": {"id": 4}}}, {"limit": {"track": 3}}, {"direct_message": {"text": "Psst"}}),
        *({"meta": {"result_count": 0}}, like, x.JETSTREAM | {"commit": {"operation": "delete"}}),
        *({"did": "did:plc:seven", "kind": "identity"}, x.MASTODON | {"visibility": "direct"}),
    ]
    posts = read_saved([*others, x.V1])
    assert (posts.texts, posts.rejects, posts.counts["skipped"]) == ([x.WHOLE], [], 8)
    assert [posts.counts[f"skipped: {kind}"] for kind in ("deletion", "private message", "like")] == [2, 2, 1]
    with pytest.raises(GeosocialError, match=r"holds no posts.*count of tweets \(1\)"):
        read_saved([{"data": [{"start": x.ISO, "end": x.ISO, "tweet_count": 4}]}])


@pytest.fixture
def archive(save, tmp_path):
    def part(file, kind, *records):
        save(f"window.YTD.{kind} = {json.dumps(records, indent=2)}", f"archive/data/{file}")

    def tweet(number, text):
        return {"tweet": {"id_str": number, "full_text": text, "created_at": x.V1["created_at"], "entities": {}}}

    part("tweets.js", "tweets.part0", tweet("1", "@rain_gauge The weir &amp; the lower… https://t.co/a"))
    part("tweets-part2.js", "tweets.part2", tweet("2", "RT @echo: Second"))
    part("tweets-part10.js", "tweets.part10", tweet("3", "Third"))
    part("note-tweet.js", "note_tweet.part0", {"noteTweet": {"createdAt": x.ISO, "core": {"text": x.WHOLE}}})
    part("account.js", "account.part0", {"account": {"username": "river_watch", "accountId": "7"}})
    part("profile.js", "profile.part0", {"profile": {"description": {"bio": "Levels", "location": "Leicester"}}})
    part("direct-messages.js", "direct_messages.part0", {"dmConversation": {"messages": [{"id": 1, "text": "Psst"}]}})
    part("like.js", "like.part0", {"like": {"tweetId": "4", "fullText": "Psst"}})
    part("deleted-tweets.js", "deleted_tweets.part0", tweet("5", "Psst"))
    save("var id,text,time;\nid=1,text=2,time=3;", "archive/assets/js/main.js")
    return tmp_path / "archive"


@pytest.mark.parametrize("given", ["folder", "zip", "first part", "every part"])
def test_an_archive_gives_every_part_and_nothing_private(read_all, archive, given):
    source = {
        "folder": archive,
        "zip": shutil.make_archive(archive, "zip", archive),
        "first part": archive / "data/tweets.js",
        "every part": [archive / f"data/tweets{part}.js" for part in ("", "-part2", "-part10")],
    }[given]
    posts = read_all(source)
    assert posts.texts == [f"@rain_gauge {x.WHOLE}", "RT @echo: Second", "Third"]
    assert {(post.author, post.profile, post.time) for post in posts} == {("river_watch", "Leicester", x.NOON)}
    assert (posts[1].repost_of, posts[1].link) == ((None, "echo"), "https://x.com/river_watch/status/2")
    assert "Psst" not in repr(posts.rejects)


def test_mastodons_html_becomes_text_with_tags_handles_and_links_whole(read_saved):
    boost = x.MASTODON | {"id": "9", "content": "", "in_reply_to_id": None, "account": {"acct": "echo"}}
    post, boosted = read_saved([x.MASTODON, boost | {"reblog": x.MASTODON}])
    assert (
        post.text == boosted.text == "Flood\n\n@levee_desk 2 < 3 & it's rising\nat #Weir\n\nhttps://a.example/long/path"
    )
    assert (post.time, post.profile, post.description) == (x.NOON, "Leicester", "Levels, daily")
    assert (post.mentions, post.reply_to) == (("levee_desk@b.example",), ("1120", "levee_desk@b.example"))
    assert (boosted.author, boosted.repost_of) == ("echo", ("1121", "river_watch"))


def test_naming_a_column_lets_no_private_message_in(read_saved):
    account = {"chats": {"list": [x.TELEGRAM | {"type": "personal_chat"}]}}
    posts = read_saved([x.MASTODON, x.MASTODON | {"visibility": "direct"}, account], text_column="spoiler_text")
    assert (posts.texts, posts.counts["skipped: private message"]) == (["Flood"], 5)


def test_a_mastodon_archive_leaves_out_direct_messages(read_saved):
    (post,) = read_saved([x.OUTBOX])
    assert (post.id, post.text, post.time, post.author, post.language) == (
        "1121",
        "Rising",
        x.NOON,
        "river_watch",
        "en",
    )


@pytest.mark.parametrize("record", [x.BLUESKY, {"feed": [{"post": x.BLUESKY}]}, x.JETSTREAM, x.TAP])
def test_a_bluesky_post_is_the_same_in_each_layout(read_saved, record):
    (post,) = read_saved([record])
    assert (post.id, post.time, post.text) == (x.BLUESKY_URI, x.NOON, x.BLUESKY_RECORD["text"])
    assert (post.link, post.language) == ("https://bsky.app/profile/did:plc:seven/post/3k", "en")
    assert (post.mentions, post.reply_to.id) == (("levee.example",), "at://did:plc:six/app.bsky.feed.post/3j")


@pytest.mark.parametrize("start", [2, -4, 900, None, "x"])
def test_a_wrong_facet_offset_costs_nothing(read_saved, start):
    facets = [{"index": {"byteStart": start, "byteEnd": 3}, "features": [{"did": "did:plc:levee"}]}]
    (post,) = read_saved([x.BLUESKY | {"record": {"text": "🌊 @levee.example", "facets": facets}}])
    assert (post.text, post.mentions) == ("🌊 @levee.example", ("levee.example",))


def test_a_repost_in_a_bluesky_feed_is_the_reposters(read_saved):
    reason = {"by": {"did": "did:plc:eight", "handle": "echo.example"}, "indexedAt": "2024-03-26T12:30:00Z"}
    (post,) = read_saved([{"post": x.BLUESKY, "reason": reason}])
    assert (post.author, post.repost_of) == ("echo.example", (x.BLUESKY_URI, "river.example"))
    assert (post.id != x.BLUESKY_URI, post.time) == (True, x.NOON + timedelta(1))


def test_reddit(read_saved):
    listing = {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": x.COMMENT}]}}
    submission, comment, gone = read_saved([x.SUBMISSION, listing, x.COMMENT | {"body": "[removed]"}])
    assert (submission.id, submission.text) == ("1e234", "Weir & bridge\n\nThanks u/levee_desk")
    assert (submission.time, submission.mentions) == (x.NOON, ("levee_desk",))
    assert submission.link == "https://www.reddit.com/r/floods/comments/1e234/weir/"
    assert (comment.text, comment.reply_to, gone.text) == ("> Weir\n\nStill shut", ("k8", None), "")
    assert comment.link == "https://www.reddit.com/comments/1e234/_/k9/"


def test_telegram(read_saved):
    asked, forwarded, located = posts = read_saved(json.dumps(x.TELEGRAM, indent=1))
    assert (asked.id, asked.text, asked.time, asked.author) == ("55/2", "Ask @levee_desk now", x.NOON, "Gauge")
    assert (asked.link, asked.mentions, located.geotag) == ("https://t.me/c/55/2", ("levee_desk",), (52.6, -1.1))
    assert (forwarded.reply_to, forwarded.repost_of) == (("55/2", None), (None, "County"))
    assert (posts.counts["skipped: service message"], warnings_of(posts.counts)) == (1, [])


def test_a_telegram_account_gives_its_groups_and_not_its_private_chats(read_saved):
    private = x.TELEGRAM | {"type": "personal_chat", "id": 56}
    posts = read_saved([{"about": "Your data", "chats": {"list": [private, x.TELEGRAM]}}])
    assert ([post.id for post in posts], posts.counts["skipped: private message"]) == (["55/2", "55/3", "55/4"], 4)
    assert len(read_saved([private])) == 3


@pytest.mark.parametrize("chat", [x.ANDROID, x.IOS], ids=["android", "ios"])
def test_whatsapp(read_saved, chat):
    said, picture, located = posts = read_saved(chat, "chat.txt")
    assert (said.text, said.author, said.time) == ("Two things:\n1: the weir\n\n2: the bridge", "Gauge", x.NOON)
    assert (picture.text, located.geotag, posts.counts["skipped: service message"]) == ("", (52.6, -1.1), 2)
    assert len({post.id for post in posts}) == 3


@pytest.mark.parametrize(
    "start",
    [
        *("3/25/24, 8:30 PM - ", "25.03.24, 20:30 - ", "25/3/2024 8:30 p. m. - ", "25-03-2024 20:30 - "),
        *("[25.3.2024 klo 20.30.00] ", "[2024-03-25, 8:30:00 PM] ", "2024/03/25 下午8:30 - ", "[25/03/2024 20:30:00] "),
    ],
)
def test_a_phones_time_is_read_in_the_zone_that_is_given(read_saved, start):
    posts = read_saved(f"{start}Gauge: Rising\n", input_timezone="Asia/Manila")
    assert ([(post.text, post.time) for post in posts], warnings_of(posts.counts)) == ([("Rising", x.NOON)], [])
    assert "--input-timezone" in warnings_of(read_saved(f"{start}Gauge: Rising\n").counts)[0]


def test_a_chats_date_order_comes_from_its_other_dates_or_the_flag(read_saved):
    chat = "03/04/2024, 12:30 - Gauge: Rising\n"
    assert read_saved(chat + "04/13/2024, 09:00 - Gauge: Falling\n")[0].time.month == 3
    assert read_saved(chat, date_order="dmy")[0].time.month == 4
    with pytest.raises(GeosocialError, match=r"line 1: .*--date-order"):
        read_saved(chat)


def test_a_tweet_saved_without_its_entities_keeps_its_mentions(read_saved):
    tweet = {"id_str": x.TWEET_ID, "text": "Thanks @levee_desk", "user": {"screen_name": "river_watch"}}
    assert read_saved([tweet])[0].mentions == ("levee_desk",)
