import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from spacy_geosocial.errors import GeosocialError

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([01]?\d)(?::?([0-5]\d))?")
_IN_A_HEADER = re.compile(r"[(\[]([^()\[\]]{2,40})[)\]]|(?<![a-z])(utc|gmt)(?![a-z+-])", re.IGNORECASE)
_ABBREVIATION = re.compile(r"[A-Z]{1,4}T|(?i:.*\blocal\b.*|.* time)")


@lru_cache(100)
def zone_of_column(name: str) -> tuple[tzinfo | None, bool]:
    """The zone in a header such as "Date (UTC+8)", and whether it has one of several meanings, as "(CST)" is."""
    if not (found := _IN_A_HEADER.search(name)):
        return None, False
    try:
        return zone_named(found[1] or found[2]), False
    except GeosocialError:
        return None, bool(_ABBREVIATION.fullmatch(found[1] or ""))


@cache
def zone_named(name: str | None) -> tzinfo:
    """From a name such as Asia/Manila, or an offset such as +08:00."""
    key = (name or "utc").strip().lower().replace(" ", "_")
    if key in ("utc", "z"):
        return UTC
    if offset := _OFFSET.fullmatch(key):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    for known in available_timezones():
        if known.lower() == key:
            return ZoneInfo(known)
    raise GeosocialError(f"there is no time zone {name!r}: give one such as America/Chicago, or an offset as UTC-06:00")
