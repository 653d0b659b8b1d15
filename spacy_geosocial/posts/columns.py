"""Which of a row's fields hold the text, the id, the time and the rest of a post."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

# The likeliest first, in lower case with nothing but letters.
TEXT_NAMES = "extendedtweetfulltext fulltext text tweettext tweet rawcontent content message body selftext".split()
# These may as well be counts or an author's own, so they are taken only where no name says "text".
LOOSE_TEXT_NAMES = "post comment caption tweets posts messages comments description".split()
ID_NAMES = "tweetid statusid postid messageid idstr id".split()
TIME_NAMES = (
    "createdat tweetcreatedat tweetcreated postcreated createdutc createdatutc datetimeutc timestamputc dateutc "
    "created datetime timestamp timestampms postedat posted publishedat published date time timeutc"
).split()
OTHER_NAMES = {
    "lat": "latitude lat geolat geolatitude geotaglat coordinateslatitude",
    "lon": "longitude lon lng long geolon geolng geolong geolongitude geotaglon coordinateslongitude",
    "lat_lon": "tweetcoord latlon latlng latlong",
    "lon_lat": "geocoordinatescoordinates coordinatescoordinates lonlat",
    "pair": "coordinates coords",
    "box": "geogeobbox geobbox",
    "profile": "userlocation authorlocation profilelocation accountlocation tweetlocation",
    "link": "tweeturl statusurl posturl tweetlink postlink permalink link url",
    "language": "lang language tweetlang tweetlanguage",
    "author": "screenname userscreenname authorusername userusername authorhandle userhandle accountacct handle "
    "username author user authorname sender from",
    "author_id": "authorid useridstr userid accountid fromid",
    "description": "userdescription authordescription userbio authorbio",
    "timezone": "usertimezone authortimezone",
    "repost_id": "retweetedstatusidstr retweetedstatusid retweetstatusid referencedtweetsretweetedid retweetedid",
    "repost_author": "retweetedusername retweetscreenname retweeteduser",
    "reply_id": "inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid replytostatusid "
    "referencedtweetsrepliedtoid",
    "reply_author": "inreplytoscreenname inreplytousername replytoscreenname",
}
_ROLES = {name: (rank, role) for role, names in OTHER_NAMES.items() for rank, name in enumerate(names.split())}
_TEXT_ENDINGS = ("text", "content", "body", "message")
_TIME_ENDINGS = ("date", "time", "timestamp")
_OF_TWINT = {"conversationid", "date", "timezone"}
_LONGEST_NAME = 100
# "author.created_time", "link_text" and "download_date" are not the post's own.
_OF_SOMETHING_ELSE = re.compile(
    r"user|author|account|quoted|retweeted|reply|parent|\balt\b|collect|scrape|updated|edited|modified|deleted|"
    r"\blink\b|image|ocr\b|accessibility|translat|birth|join|download|export|fetch|crawl|retriev"
)


class Columns(NamedTuple):
    text: str | None = None
    id: str | None = None
    time: str | None = None
    clock: str | None = None  # the time of day, where the date has a column of its own
    short_text: str | None = None  # for the rows that have no full text
    zone: str | None = None  # that of the date and the time of day
    lat: str | None = None
    lon: str | None = None
    lat_lon: str | None = None
    lon_lat: str | None = None
    pair: str | None = None  # a latitude and a longitude, in an order that the name does not tell
    box: str | None = None
    profile: str | None = None
    link: str | None = None
    language: str | None = None
    author: str | None = None
    author_id: str | None = None
    description: str | None = None
    timezone: str | None = None
    repost_id: str | None = None
    repost_author: str | None = None
    reply_id: str | None = None
    reply_author: str | None = None


@lru_cache(5000)
def _words(name: str) -> list[str]:
    """Less a note in brackets, as in "Date (UTC)"."""
    return re.findall(r"[a-z]+", re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z])", " ", name).lower())


def plain_name(name: str) -> str:
    return "".join(_words(name)) if len(name) <= _LONGEST_NAME else ""


def find_columns(names: Iterable[str], wanted: Columns) -> Columns:
    """A name that the user gave is matched whatever its case and spacing; the others are looked for."""
    names = list(names)
    plain = {plain_name(name): name for name in reversed(names)}

    def find(given: str | None, known: list[str], endings: tuple[str, ...] = (), beside: str = "") -> str | None:
        if given is not None:
            folded = (name for name in names if name.strip().casefold() == given.strip().casefold())
            return given if given in names else next(folded, None)
        exact = (plain[prefix + key] for prefix in (beside, "") for key in known if prefix + key in plain)
        by_ending = (name for name in names if _ends_in(name, endings))
        return next(exact, None) or next(by_ending, None)

    text = find(wanted.text, TEXT_NAMES, _TEXT_ENDINGS) or find(wanted.text, LOOSE_TEXT_NAMES)
    # The id and the time of "data.text" are "data.id" and "data.created_at".
    parent = plain_name((text or "").rpartition(".")[0])
    time = find(wanted.time, TIME_NAMES, _TIME_ENDINGS, parent)
    if wanted.time is None and plain.keys() >= _OF_TWINT:  # its `created_at` ends in a name such as IST
        time = plain["date"]
    date = plain_name(time or "")
    # Beside `created_at`, a bare "timezone" is more likely the author's.
    zone = plain.get("timezone") if date in ("date", "time", "datetime") else None
    clock = plain.get(date.replace("date", "time")) if date.endswith(("date", "dateutc")) else None
    is_full = wanted.text is None and plain_name(text or "").endswith("fulltext")
    short_text = next((plain[key] for key in ("fulltext", "text") if is_full and plain.get(key, text) != text), None)
    others = {_ROLES[key][1]: plain[key] for key in sorted(plain.keys() & _ROLES, key=_ROLES.__getitem__, reverse=True)}
    if "tweetid" in plain and "name" in plain:  # in other tables it may be the name of anything
        others.setdefault("author", plain["name"])
    return Columns(text, find(wanted.id, ID_NAMES, beside=parent), time, clock, short_text, zone, **others)


def _ends_in(name: str, endings: tuple[str, ...]) -> bool:
    """A longer name is more likely a post, in a file that has no header."""
    words = _words(name) if len(name) <= _LONGEST_NAME else []
    return (
        0 < len(words) <= 3
        and words[-1] in endings
        and "." not in name
        and not _OF_SOMETHING_ELSE.search(" ".join(words))
    )
