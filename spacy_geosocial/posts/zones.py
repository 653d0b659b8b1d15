import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from spacy_geosocial.errors import GeosocialError

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([01]?\d)(?::?([0-5]\d))?")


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
