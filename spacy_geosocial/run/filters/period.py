from datetime import date, datetime, timedelta, tzinfo

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.posts.zones import zone_named


class Period:
    """From `since` up to `until`. A bare day is in it whole, and a post with no time is not."""

    def __init__(self, since: str | date | None, until: str | date | None, timezone: str | None) -> None:
        zone = zone_named(timezone)
        self._start = None if since is None else _moment(since, zone, days_on=0)
        self._end = None if until is None else _moment(until, zone, days_on=1)
        if self._start and self._end and self._start >= self._end:
            raise GeosocialError(f"the period from {since} to {until} is empty")

    def __call__(self, record: Annotated) -> bool:
        if not record["time"]:
            return False
        time = datetime.fromisoformat(record["time"])
        return not (self._start and time < self._start) and not (self._end and time >= self._end)


def _moment(given: str | date, zone: tzinfo, days_on: int) -> datetime:
    text = str(given).strip().upper()
    try:
        moment = datetime.fromisoformat(text) + timedelta(days_on if len(text) <= len("YYYY-MM-DD") else 0)
    except (ValueError, OverflowError) as error:
        raise GeosocialError(f"{given!r} is no time: write it as 2024-03-25 or 2024-03-25T14:30") from error
    return moment.replace(tzinfo=moment.tzinfo or zone)
