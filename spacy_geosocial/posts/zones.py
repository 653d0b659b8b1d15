import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from spacy_geosocial.errors import GeosocialError

ZONE_HOURS = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PDT": -7, "CET": 1, "CEST": 2, "AEST": 10}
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


@lru_cache(1000)
def zone_in_cell(cell: str) -> tzinfo | None:
    """None if it names no one zone. pandas and spreadsheets save +0800 as 800."""
    if cell in ZONE_HOURS:
        return timezone(timedelta(hours=ZONE_HOURS[cell]))
    try:
        return zone_named(f"+{cell}" if cell.isdigit() else cell)
    except GeosocialError:
        return None


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


@cache
def zone_named(name: str | None) -> tzinfo:
    """From a name such as Asia/Manila, or an offset such as +08:00."""
    key = (name or "utc").strip().lower().replace(" ", "_")
    if key in ("utc", "z"):
        return UTC
    if offset := _OFFSET.fullmatch(key):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    if known := _zone_names().get(key):
        return ZoneInfo(known)
    raise GeosocialError(f"there is no time zone {name!r}: give one such as America/Chicago, or an offset as UTC-06:00")
