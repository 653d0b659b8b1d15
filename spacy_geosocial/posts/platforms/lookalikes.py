"""Records that have a text and are no posts: private messages, accounts with their bios, and a service's errors."""

from spacy_geosocial.posts.columns import Columns
from spacy_geosocial.posts.platforms import mastodon
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import PRIVATE, Skip
from spacy_geosocial.posts.values import Fields, as_text

# Each set of fields marks one service's messages, where the first is filled.
_MESSAGES = {
    "dm_conversation_id": (),  # Twitter v2
    "message_create": (),  # Twitter v1.1
    "recipient_id": ("sender_id",),
    "dest": ("was_comment", "subject"),  # Reddit's inbox
}
# An account's download has these beside its posts. A chat may be a group's, so one that the user names is read.
_CHAT_LOGS = {
    "sender_name": ("timestamp_ms",),  # Messenger and Instagram
    "to": ("from", "thread_id", "subject"),  # Reddit
    "conversation_type": ("channel_url",),
    "CONVERSATION ID": ("FROM", "TO"),  # LinkedIn
}
_IN_A_FOLDER = _MESSAGES | _CHAT_LOGS
_OF_AN_ACCOUNT = ("screen_name", "followers_count", "followersCount", "public_metrics.followers_count", "did")
_OF_AN_ERROR = ("error", "errors", "code", "status_code")


def private(record: Fields, reading: Reading) -> Skip | None:
    for first, others in (_IN_A_FOLDER if reading.found else _MESSAGES).items():
        if first in record and record[first] not in (None, "") and all(name in record for name in others):
            return PRIVATE
    is_bluesky_chat = "$type" in record and as_text(record["$type"]).startswith("chat.bsky.")
    return PRIVATE if is_bluesky_chat or mastodon.is_private(record) else None


def account_or_error(values: Fields, columns: Columns, reading: Reading) -> Skip | None:
    """For a record whose text column is only a guess."""
    if reading.wanted.text:
        return None
    if columns.text == "description" and any(name in values for name in _OF_AN_ACCOUNT):
        return Skip("account")
    if columns.text == "message" and not (columns.id or columns.time) and any(name in values for name in _OF_AN_ERROR):
        return Skip("notice")
    return None
