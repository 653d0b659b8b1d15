"""A personal archive, whose tweets have no author, and whose long ones end in another file."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta

from spacy_geosocial.posts.platforms.twitter import link_of
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Item, NoPosts
from spacy_geosocial.posts.values import Fields, as_id, as_name, as_object, as_text, handles_in, unescaped

PREFIX = re.compile(r"\s*window\.YTD\.(\w+)\.part\d+\s*=")
_OF_POSTS = ("tweet", "tweets", "community_tweet")  # likes, messages, deleted and circle tweets are not
_SAME_MOMENT = [timedelta(seconds=seconds) for seconds in (0, -1, 1)]


def read_part(
    kind: str, items: Iterable[Item], beside: Callable[[str], list[Fields]], reading: Reading
) -> Iterator[Item]:
    """`beside` gives the records of another of the archive's files."""
    if kind not in _OF_POSTS:
        raise NoPosts(f"it holds no posts: it is the {kind!r} part of a Twitter archive")

    def each(file: str, key: str) -> list[Fields]:
        return [as_object(record.get(key)) for record in beside(file)]

    account, *_ = *each("account.js", "account"), {}
    profile, *_ = *(as_object(about.get("description")) for about in each("profile.js", "profile")), {}
    # A note does not name its tweet, but is made with it.
    notes = {
        time.replace(microsecond=0): unescaped(as_object(note.get("core")).get("text"))
        for note in each("note-tweet.js", "noteTweet")
        if (time := reading.times.parse(as_text(note.get("createdAt"))))
    }
    for post in items:
        if isinstance(post, Post):
            reading.format = "twitter-archive"
            post.author = post.author or as_name(account.get("username"))
            post.author_id = post.author_id or as_id(account.get("accountId")) or None
            post.profile, post.description = as_name(profile.get("location")), as_name(profile.get("bio"))
            post.link = link_of(post)
            if notes and post.time and "…" in post.text and post.time.year > 2000:
                _complete(post, filter(None, (notes.get(post.time - apart) for apart in _SAME_MOMENT)))
        yield post


def _complete(post: Post, notes: Iterable[str]) -> None:
    """A note lacks the handles that a reply begins with."""
    for note in notes:
        if (start := post.text.find(note[:15])) >= 0:
            post.text = post.text[:start] + note
            post.mentions = tuple(dict.fromkeys((*post.mentions, *handles_in(note))))
            return
