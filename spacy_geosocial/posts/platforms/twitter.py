"""Twitter and X: the v1.1 and v2 APIs, Gnip's Activity Streams, and snscrape."""

import re
from typing import Any

from spacy_geosocial.posts.post import Post, Reference
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import PRIVATE, Skip
from spacy_geosocial.posts.times import time_of_tweet
from spacy_geosocial.posts.values import (
    Fields,
    as_id,
    as_language,
    as_name,
    as_object,
    as_objects,
    as_reference,
    as_text,
    handles_in,
    names_in,
    retweeted_in,
    unescaped,
)

_NOTICES = {
    "delete": "deletion",
    "direct_message": PRIVATE.cause,
    **dict.fromkeys("limit scrub_geo status_withheld user_withheld disconnect warning info".split(), "notice"),
}
# X has renamed the v2 fields that had "tweet" in them, and both forms are about.
_EDIT_HISTORY = {"edit_history_tweet_ids", "edit_history_post_ids"}
_V2_KEYS = {"author_id", "conversation_id", "referenced_tweets", "referenced_posts", "__twarc", *_EDIT_HISTORY}
_OTHER_TIMES = {"timestamp", "date", "time", "createdAt"}
_HANDLE = re.compile(r"\w{1,15}", re.ASCII)
_LINK = re.compile(r"([^/]+)/status(?:es)?/(\d+)")


def read_tweet(record: Fields, reading: Reading) -> Post | Skip | None:
    if "id_str" in record and ("user" in record or "entities" in record):
        return _read_v1(record, reading)
    if "text" in record:
        return _read_v2(record, reading) if _is_v2(record) else None
    if "verb" in record and "actor" in record:
        return _read_activity(record, reading)
    if "renderedContent" in record:
        return _read_snscrape(record, reading)
    if "tweet_count" in record and "start" in record:
        return Skip("count of tweets")
    if len(record) == 1:
        ((kind, inner),) = record.items()
        if type(inner) is dict and kind in _NOTICES:
            return Skip(_NOTICES[kind])
        if type(inner) is dict and kind == "tweet":  # as in a personal archive
            return read_tweet(inner, reading)
    return None


def link_of(post: Post) -> str | None:
    handle = post.author if post.author and _HANDLE.fullmatch(post.author) else "i"  # which stands for any
    return f"https://x.com/{handle}/status/{post.id}" if post.id.isdigit() else None


def _finished(post: Post, original_text: str = "") -> Post:
    """A retweet's own text is cut off."""
    if original_text and post.repost_of:
        author = post.repost_of.author or (retweeted_in(post.text) or post.repost_of).author
        post.repost_of = Reference(post.repost_of.id, author)
        post.text = f"RT @{author}: {original_text}" if author else original_text
        post.mentions = tuple(dict.fromkeys((*post.mentions, *handles_in(original_text))))
    post.repost_of = post.repost_of or retweeted_in(post.text)
    post.link = post.link or link_of(post)
    post.time = post.time or time_of_tweet(post.id)
    return post


def _read_v1(tweet: Fields, reading: Reading) -> Post | None:
    user, extended = tweet.get("user"), as_object(tweet.get("extended_tweet"))
    # A table with these columns has text where the objects would be.
    if type(user) is str or not ("text" in tweet or "full_text" in tweet):
        return None
    reading.format = "twitter-v1"
    user = as_object(user)
    post = Post(
        as_id(tweet.get("id_str") or tweet.get("id")),
        _v1_text(tweet),
        reading.time(tweet.get("created_at")),
        tweet,
        geotag=reading.point_of(tweet.get("coordinates")) or reading.point_of(tweet.get("geo"), lat_first=True),
        box=reading.box_of(as_object(tweet.get("place")).get("bounding_box")),
        language=as_language(tweet.get("lang")),
        author=as_name(user.get("screen_name")),
        author_id=as_id(user.get("id_str") or user.get("id")) or None,
        profile=as_name(user.get("location")),
        description=as_name(user.get("description")),
        timezone=as_name(user.get("time_zone")),
        reply_to=as_reference(tweet.get("in_reply_to_status_id_str"), tweet.get("in_reply_to_screen_name")),
    )
    entities = as_object(extended.get("entities") or tweet.get("entities"))
    post.mentions = names_in(entities.get("user_mentions"), "screen_name") if entities else handles_in(post.text)
    if not (original := as_object(tweet.get("retweeted_status"))):
        return _finished(post)
    post.repost_of = as_reference(original.get("id_str"), as_object(original.get("user")).get("screen_name"))
    return _finished(post, _v1_text(original))


def _v1_text(tweet: Fields) -> str:
    return unescaped(
        as_object(tweet.get("extended_tweet")).get("full_text") or tweet.get("full_text") or tweet.get("text")
    )


def tweets_of_page(page: Fields) -> list[Any] | None:
    """The tweets of a v2 response, each with what the page `includes` for it, as twarc flattens them."""
    data = page.get("data")
    if data is None:
        is_empty = "result_count" in as_object(page.get("meta")) or (
            as_objects(page.get("errors")) and "id" not in page
        )
        return [] if is_empty and "text" not in page else None
    if not (includes := as_object(page.get("includes"))):
        return None
    users, places, tweets = (
        {as_id(item.get("id")): item for item in as_objects(includes.get(kind))}
        for kind in ("users", "places", "posts" if "posts" in includes else "tweets")
    )
    rules = {"matching_rules": page["matching_rules"]} if "matching_rules" in page else {}

    def with_users(tweet: Fields) -> Fields:
        for key, id_key in (("author", "author_id"), ("in_reply_to_user", "in_reply_to_user_id")):
            if id_key in tweet and (user := users.get(as_id(tweet[id_key]))):
                tweet[key] = user
        return tweet

    def joined(tweet: Fields) -> Fields:
        tweet = with_users(tweet | rules)
        if (geo := as_object(tweet.get("geo"))) and (place := places.get(as_id(geo.get("place_id")))):
            tweet["geo"] = geo | place
        if references := as_objects(tweet.get(key := _references_key(tweet))):
            tweet[key] = [with_users(tweets.get(as_id(it.get("id")), {}) | it) for it in references]
        return tweet

    return [joined(tweet) if type(tweet) is dict else tweet for tweet in (data if type(data) is list else [data])]


def _is_v2(record: Fields) -> bool:
    """Other tables have an `author_id` too, but not ids of that length, or they name their time otherwise."""
    post_id = record.get("id")
    has_tweet_id = (
        type(post_id) is str and post_id.isdigit() and (len(post_id) > 15 or not _EDIT_HISTORY.isdisjoint(record))
    )
    is_joined = "username" in as_object(record.get("author")) and "author_id" in record
    if not (is_joined or (has_tweet_id and not _V2_KEYS.isdisjoint(record) and type(record.get("author")) is not str)):
        return False
    return "created_at" in record or _OTHER_TIMES.isdisjoint(record)


def _read_v2(tweet: Fields, reading: Reading) -> Post:
    reading.format = "twitter-v2"
    user, geo = as_object(tweet.get("author")), as_object(tweet.get("geo"))
    entities = _note(tweet).get("entities") or tweet.get("entities")
    post = Post(
        as_id(tweet.get("id")),
        _v2_text(tweet),
        reading.time(tweet.get("created_at")),
        tweet,
        geotag=reading.point_of(geo.get("coordinates")),
        box=reading.box(as_object(geo.get("geo")).get("bbox")),
        language=as_language(tweet.get("lang")),
        author=as_name(user.get("username")),
        author_id=as_id(tweet.get("author_id")) or None,
        profile=as_name(user.get("location")),
        description=as_name(user.get("description")),
        reply_to=as_reference(None, as_object(tweet.get("in_reply_to_user")).get("username")),
    )
    post.mentions = names_in(as_object(entities).get("mentions"), "username") if entities else handles_in(post.text)
    original_text = ""
    for other in as_objects(tweet.get(_references_key(tweet))):
        author = as_object(other.get("author")).get("username")
        if other.get("type") in ("retweeted", "reposted"):
            post.repost_of = as_reference(other.get("id"), author or (retweeted_in(post.text) or (None, None))[1])
            original_text = _v2_text(other)
        elif other.get("type") == "replied_to":
            post.reply_to = as_reference(other.get("id"), author or (post.reply_to and post.reply_to.author))
    return _finished(post, original_text)


def _v2_text(tweet: Fields) -> str:
    return unescaped(_note(tweet).get("text") or tweet.get("text"))


def _note(tweet: Fields) -> Fields:
    return as_object(tweet.get("note_post") or tweet.get("note_tweet"))


def _references_key(tweet: Fields) -> str:
    return "referenced_posts" if "referenced_posts" in tweet else "referenced_tweets"


def _read_activity(activity: Fields, reading: Reading) -> Post | Skip:
    reading.format = "activity-streams"
    if activity["verb"] not in ("post", "share"):
        return Skip("deletion" if activity["verb"] == "delete" else "notice")
    actor, long = as_object(activity["actor"]), as_object(activity.get("long_object"))
    entities = as_object(long.get("twitter_entities") or activity.get("twitter_entities"))
    answered = _LINK.search(as_text(as_object(activity.get("inReplyTo")).get("link")))
    post = Post(
        _activity_id(activity),
        _activity_text(activity),
        reading.time(activity.get("postedTime")),
        activity,
        geotag=reading.point_of(activity.get("geo"), lat_first=True),
        box=reading.box_of(as_object(activity.get("location")).get("geo")),
        link=as_name(activity.get("link")),
        language=as_language(activity.get("twitter_lang")),
        author=as_name(actor.get("preferredUsername")),
        author_id=_activity_id(actor) or None,
        profile=as_name(as_object(actor.get("location")).get("displayName")),
        description=as_name(actor.get("summary")),
        timezone=as_name(actor.get("twitterTimeZone")),
        reply_to=Reference(answered[2], answered[1]) if answered else None,
        mentions=names_in(entities.get("user_mentions"), "screen_name"),
    )
    if activity["verb"] == "post":
        return _finished(post)
    original = as_object(activity.get("object"))
    post.repost_of = as_reference(_activity_id(original), as_object(original.get("actor")).get("preferredUsername"))
    return _finished(post, _activity_text(original))


def _activity_id(thing: Fields) -> str:
    return as_text(thing.get("id")).rpartition(":")[2]


def _activity_text(activity: Fields) -> str:
    return unescaped(as_object(activity.get("long_object")).get("body") or activity.get("body"))


def _read_snscrape(tweet: Fields, reading: Reading) -> Post:
    reading.format = "snscrape"
    user, original = as_object(tweet.get("user")), as_object(tweet.get("retweetedTweet"))
    # Where a tweet has a place and no point, snscrape gives a corner of the place's box as the point.
    point = {} if tweet.get("place") else as_object(tweet.get("coordinates"))
    post = Post(
        as_id(tweet.get("id")),
        _snscrape_text(tweet),
        reading.time(tweet.get("date")),
        tweet,
        geotag=reading.point(point.get("latitude"), point.get("longitude")),
        link=as_name(tweet.get("url")),
        language=as_language(tweet.get("lang")),
        author=as_name(user.get("username")),
        author_id=as_id(user.get("id")) or None,
        profile=as_name(user.get("location")),
        description=as_name(user.get("renderedDescription") or user.get("description")),
        repost_of=as_reference(original.get("id"), as_object(original.get("user")).get("username")),
        reply_to=as_reference(tweet.get("inReplyToTweetId"), as_object(tweet.get("inReplyToUser")).get("username")),
        mentions=names_in(tweet.get("mentionedUsers"), "username"),
    )
    return _finished(post, _snscrape_text(original))


def _snscrape_text(tweet: Fields) -> str:
    return unescaped(tweet.get("rawContent") or tweet.get("content"))
