"""Invented records in each platform's layout. All were posted at NOON."""

from datetime import UTC, datetime

NOON = datetime(2024, 3, 25, 12, 30, tzinfo=UTC)
ISO = "2024-03-25T12:30:00.000Z"
TWEET_ID = "1772239571234567891"
WHOLE = "The weir & the lower bridge are under water, and @levee_desk says to keep away"
BOX = (-1.5, 52.0, -1.0, 53.0)
POLYGON = {"type": "Polygon", "coordinates": [[[-1.5, 52.0], [-1.5, 53.0], [-1.0, 53.0], [-1.0, 52.0]]]}
ESCAPED = WHOLE.replace("&", "&amp;")

V1 = {
    "created_at": "Mon Mar 25 12:30:00 +0000 2024",
    "id": 1772239571234568000,
    "id_str": TWEET_ID,
    "text": "The weir &amp; the lower…",
    "extended_tweet": {"full_text": ESCAPED, "entities": {"user_mentions": [{"screen_name": "levee_desk"}]}},
    "entities": {"user_mentions": []},
    "in_reply_to_status_id_str": "41",
    "in_reply_to_screen_name": "rain_gauge",
    "lang": "en",
    "user": {
        "id_str": "7",
        "screen_name": "river_watch",
        "location": "Leicester",
        "description": "Levels, daily",
        "time_zone": "London",
    },
    "coordinates": {"type": "Point", "coordinates": [-1.1, 52.6]},
    "place": {"bounding_box": POLYGON},
}
V1_RETWEET = {
    "created_at": V1["created_at"],
    "id_str": "99",
    "text": "RT @river_watch: The weir…",
    "user": {"id_str": "8", "screen_name": "echo"},
    "retweeted_status": V1,
}
V2_PAGE = {
    "data": [
        {
            "id": TWEET_ID,
            "text": "The weir…",
            "note_tweet": {"text": ESCAPED, "entities": {"mentions": [{"username": "levee_desk"}]}},
            "author_id": "7",
            "created_at": ISO,
            "lang": "en",
            "in_reply_to_user_id": "6",
            "referenced_tweets": [{"type": "replied_to", "id": "41"}],
            "geo": {"place_id": "p", "coordinates": {"type": "Point", "coordinates": [-1.1, 52.6]}},
        },
        {
            "id": "99",
            "text": "RT @river_watch: The weir…",
            "author_id": "8",
            "referenced_tweets": [{"type": "retweeted", "id": TWEET_ID}],
        },
    ],
    "includes": {
        "users": [
            {"id": "6", "username": "rain_gauge"},
            {"id": "7", "username": "river_watch", "location": "Leicester", "description": "Levels, daily"},
            {"id": "8", "username": "echo"},
        ],
        "places": [{"id": "p", "geo": {"bbox": list(BOX)}}],
        "tweets": [{"id": TWEET_ID, "author_id": "7", "text": ESCAPED}],
    },
    "meta": {"result_count": 2},
}
ACTIVITY = {
    "id": f"tag:search.twitter.com,2005:{TWEET_ID}",
    "verb": "post",
    "postedTime": ISO,
    "body": "The weir…",
    "long_object": {"body": ESCAPED, "twitter_entities": {"user_mentions": [{"screen_name": "levee_desk"}]}},
    "link": f"https://x.com/river_watch/status/{TWEET_ID}",
    "twitter_lang": "en",
    "inReplyTo": {"link": "http://twitter.com/rain_gauge/statuses/41"},
    "actor": {
        "id": "id:twitter.com:7",
        "preferredUsername": "river_watch",
        "summary": "Levels, daily",
        "twitterTimeZone": "London",
        "location": {"displayName": "Leicester"},
    },
    "geo": {"type": "Point", "coordinates": [52.6, -1.1]},
    "location": {"geo": POLYGON},
}
SNSCRAPE = {
    "_type": "snscrape.modules.twitter.Tweet",
    "url": f"https://x.com/river_watch/status/{TWEET_ID}",
    "date": "2024-03-25T12:30:00+00:00",
    "rawContent": ESCAPED,
    "renderedContent": "The weir…",
    "id": int(TWEET_ID),
    "lang": "en",
    "user": {"username": "river_watch", "id": 7, "location": "Leicester", "renderedDescription": "Levels, daily"},
    "inReplyToTweetId": 41,
    "inReplyToUser": {"username": "rain_gauge"},
    "mentionedUsers": [{"username": "levee_desk"}],
    "coordinates": {"longitude": -1.1, "latitude": 52.6},
    "place": None,
}
MASTODON = {
    "id": "1121",
    "created_at": ISO,
    "url": "https://social.example/@river_watch/1121",
    "language": "en",
    "visibility": "public",
    "spoiler_text": "Flood",
    "in_reply_to_id": "1120",
    "in_reply_to_account_id": "6",
    "content": '<p><span class="h-card"><a href="https://b.example/@levee_desk" class="u-url mention">@<span>levee_desk'
    '</span></a></span> 2 &lt; 3 &amp; it&#39;s rising<br />at <a href="https://social.example/tags/Weir" rel="tag">#'
    '<span>Weir</span></a></p><p><a href="https://a.example/long/path"><span class="invisible">https://</span>'
    '<span class="ellipsis">a.example/long</span><span class="invisible">/path</span></a></p>',
    "mentions": [{"id": "6", "acct": "levee_desk@b.example"}],
    "reblog": None,
    "account": {
        "id": "7",
        "acct": "river_watch",
        "note": "<p>Levels, daily</p>",
        "fields": [{"name": "Location", "value": "Leicester"}],
    },
}
OUTBOX = {
    "type": "OrderedCollection",
    "orderedItems": [
        {
            "type": "Create",
            "actor": "https://social.example/users/river_watch",
            "to": [audience],
            "object": {
                "id": "https://social.example/users/river_watch/statuses/1121",
                "published": ISO,
                "content": f"<p>{text}</p>",
                "contentMap": {"en": ""},
            },
        }
        for audience, text in [
            ("https://www.w3.org/ns/activitystreams#Public", "Rising"),
            ("https://b.example/a", "Psst"),
        ]
    ],
}
BLUESKY_URI = "at://did:plc:seven/app.bsky.feed.post/3k"
BLUESKY_RECORD = {
    "text": "🌊🌊 @not.this.one é @levee.example",
    "createdAt": "2024-03-25T18:00:00.00000000+05:30",
    "langs": ["en-GB"],
    "reply": {"parent": {"uri": "at://did:plc:six/app.bsky.feed.post/3j"}},
    "facets": [{"index": {"byteStart": 26, "byteEnd": 40}, "features": [{"did": "did:plc:levee"}]}],
}
BLUESKY = {"uri": BLUESKY_URI, "author": {"did": "did:plc:seven", "handle": "river.example"}, "record": BLUESKY_RECORD}
_COMMIT = {"collection": "app.bsky.feed.post", "rkey": "3k", "record": BLUESKY_RECORD}
JETSTREAM = {"did": "did:plc:seven", "time_us": 1, "kind": "commit", "commit": {"operation": "create", **_COMMIT}}
TAP = {"id": 5, "type": "record", "record": {"did": "did:plc:seven", "action": "create", **_COMMIT}}
SUBMISSION = {
    "id": "1e234",
    "subreddit": "floods",
    "created_utc": "1711369800",
    "author": "river_watch",
    "title": "Weir &amp; bridge",
    "selftext": "Thanks u/levee_desk",
    "url": "https://a.example/photo",
    "permalink": "/r/floods/comments/1e234/weir/",
}
COMMENT = {
    "id": "k9",
    "subreddit": "floods",
    "created_utc": 1711369800,
    "author": "echo",
    "body": "&gt; Weir\n\nStill shut",
    "link_id": "t3_1e234",
    "parent_id": "t1_k8",
}
_MESSAGE = {"type": "message", "date": "2024-03-25T20:30:00", "date_unixtime": "1711369800", "from_id": "user7"}
TELEGRAM = {
    "name": "Flood desk",
    "type": "public_supergroup",
    "id": 55,
    "messages": [
        {"id": 1, "type": "service", "date": "2024-03-25T20:00:00", "action": "create_group", "text": ""},
        {"id": 2, **_MESSAGE, "from": "Gauge", "text": ["Ask ", {"type": "mention", "text": "@levee_desk"}, " now"]},
        {"id": 3, **_MESSAGE, "reply_to_message_id": 2, "forwarded_from": "County", "text": "Shut"},
        {"id": 4, **_MESSAGE, "location_information": {"latitude": 52.6, "longitude": -1.1}, "text": ""},
    ],
}
ANDROID = """25/03/2024, 12:00 - Messages and calls are end-to-end encrypted.
25/03/2024, 12:10 - Gauge changed the subject to "Flood: help"
25/03/2024, 12:30 - Gauge: Two things:
1: the weir

2: the bridge <This message was edited>
25/03/2024, 12:30 - Desk: <Media omitted>
25/03/2024, 12:30 - Desk: location: https://maps.google.com/?q=52.6,-1.1
"""
IOS = """[3/25/24, 12:00:00\u202fPM] Flood: \u200eMessages and calls are end-to-end encrypted.\r
[3/25/24, 12:10:00\u202fPM] Flood: \u200eGauge added you\r
[3/25/24, 12:30:00\u202fPM] ~\u202fGauge: Two things:
1: the weir

2: the bridge \u200e<This message was edited>\r
\u200e[3/25/24, 12:30:00\u202fPM] Desk: \u200eimage omitted\r
[3/25/24, 12:30:00\u202fPM] Desk: \u200elocation: https://maps.google.com/?q=52.6,-1.1\r
"""
RECORDS = [
    *(V1, V1_RETWEET, V2_PAGE, ACTIVITY, SNSCRAPE, MASTODON, OUTBOX),
    *(BLUESKY, JETSTREAM, TAP, SUBMISSION, COMMENT, TELEGRAM),
]
