"""Which of a record's fields hold the text, the id, the time and the author's whereabouts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# The likeliest first, in lower case with nothing but letters.
TEXT_NAMES = "extendedtweetfulltext fulltext text tweettext tweet rawcontent content message body".split()
# These may as well be counts or an author's own, so they are taken only where no name says "text".
LOOSE_TEXT_NAMES = "post comment caption tweets posts messages comments description".split()
ID_NAMES = "tweetid statusid postid messageid idstr id".split()
TIME_NAMES = (
    "createdat tweetcreatedat tweetcreated createdutc created datetime timestamp timestampms postedat posted "
    "publishedat published date time"
).split()
LAT_NAMES = "latitude lat geolat geolatitude geotaglat coordinateslatitude".split()
LON_NAMES = "longitude lon lng long geolon geolng geolong geolongitude geotaglon coordinateslongitude".split()
PROFILE_NAMES = "userlocation authorlocation profilelocation accountlocation".split()
_TEXT_ENDINGS = ("text", "content", "body", "message")
_TIME_ENDINGS = ("date", "time", "timestamp")
# "user_id" and "author.created_time" are about someone, not about the post.
_OF_SOMETHING_ELSE = re.compile(
    r"user|author|account|quoted|retweeted|reply|parent|\balt\b|collect|scrape|updated|edited"
)


class Columns(NamedTuple):
    text: str | None = None
    id: str | None = None
    time: str | None = None
    clock: str | None = None  # the time of day, where the date has a column of its own
    lat: str | None = None
    lon: str | None = None
    profile: str | None = None


def _words(name: str) -> list[str]:
    """Less a note in brackets, as in "Date (UTC)"."""
    return re.findall(r"[a-z]+", re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z])", " ", name).lower())


def find_columns(names: Iterable[str], wanted: Columns) -> Columns:
    """A name that the user gave is matched whatever its case and spacing; the others are looked for."""
    names = list(names)
    plain = {"".join(_words(name)): name for name in reversed(names)}

    def find(given: str | None, known: list[str], endings: tuple[str, ...] = (), beside: str = "") -> str | None:
        if given is not None:
            folded = (name for name in names if name.strip().casefold() == given.strip().casefold())
            return given if given in names else next(folded, None)
        exact = (plain[prefix + key] for prefix in (beside, "") for key in known if prefix + key in plain)
        by_ending = (name for name in names if _ends_in(name, endings))
        return next(exact, None) or next(by_ending, None)

    text = find(wanted.text, TEXT_NAMES, _TEXT_ENDINGS) or find(wanted.text, LOOSE_TEXT_NAMES)
    # The id and the time of "data.text" are "data.id" and "data.created_at".
    parent = "".join(_words((text or "").rpartition(".")[0]))
    time = find(wanted.time, TIME_NAMES, _TIME_ENDINGS, parent)
    clock = plain.get("time") if time is not None and time == plain.get("date") else None
    whereabouts = (find(None, known) for known in (LAT_NAMES, LON_NAMES, PROFILE_NAMES))
    return Columns(text, find(wanted.id, ID_NAMES, beside=parent), time, clock, *whereabouts)


def _ends_in(name: str, endings: tuple[str, ...]) -> bool:
    """A longer name is more likely a post, in a file that has no header."""
    words = _words(name)
    is_own = "." not in name and not _OF_SOMETHING_ELSE.search(" ".join(words))
    return 0 < len(words) <= 3 and words[-1] in endings and is_own
