"""Reddit's submissions and comments, as its API, the Pushshift dumps and an account's download have them."""

import re

from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Skip
from spacy_geosocial.posts.values import Fields, as_id, as_name, as_reference, as_text, unescaped

_GONE = ("", "[deleted]", "[removed]")
_SUBMISSION = {"title", "score", "url"}
_TIMES = ("created_utc", "created", "date", "timestamp")
_KIND = re.compile(r"^t\d_")
_USER = re.compile(r"u/(?<!\wu/)([\w-]{3,20})")


def read_post(record: Fields, reading: Reading) -> Post | Skip | None:
    if record.get("kind") == "more" and "data" in record:
        return Skip("link to further comments")
    has_text = "selftext" in record or ("body" in record and ("subreddit" in record or record.keys() >= _SUBMISSION))
    if not has_text or not (time_key := next((key for key in _TIMES if key in record), None)):
        return None
    reading.format = "reddit"
    parts = [unescaped(record.get(key)) for key in ("title", "selftext", "body")]
    text = "\n\n".join([part for part in parts if part not in _GONE])
    post_id, author = as_id(record.get("id")), as_name(record.get("author"))
    path = as_name(record.get("permalink"))
    if not path and post_id:
        thread = _bare(record.get("link_id"))
        path = f"/comments/{thread}/_/{post_id}/" if thread else None if "body" in record else f"/comments/{post_id}/"
    return Post(
        post_id,
        text,
        reading.time(record[time_key]),
        record,
        link=f"https://www.reddit.com{path}" if path and path.startswith("/") else path,
        author=None if author in _GONE else author,
        author_id=_bare(record.get("author_fullname")) or None,
        repost_of=as_reference(_bare(record.get("crosspost_parent")), None),
        reply_to=as_reference(_bare(record.get("parent_id")), None),
        mentions=tuple(dict.fromkeys(_USER.findall(text))) if "u/" in text else (),
    )


def _bare(fullname: object) -> str:
    """As a record's own `id` has it."""
    return _KIND.sub("", as_text(fullname)) if fullname else ""
