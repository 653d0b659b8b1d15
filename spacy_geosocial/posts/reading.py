"""What the readers of one file share: its options, its counts, and how its times and points are read."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any
from unicodedata import normalize

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.columns import Columns, find_columns
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.post import Box, checked_geotag
from spacy_geosocial.posts.times import Times
from spacy_geosocial.posts.values import as_text
from spacy_geosocial.posts.zones import zone_named

_SOME_DEGREES = re.compile(r"[^\D0]")


class Reading:
    def __init__(
        self, options: ReadOptions, counts: Counter[str], look_ahead: Callable[[], set[str]] | None, found: bool = False
    ) -> None:
        self.options, self.counts = options, counts
        self.found = found  # in a folder or an archive, where it may be anything
        self.live = False  # the rest of it may not have been written yet
        self.line = 0  # of the latest record
        self.latest_id = ""  # in a table with a row for each mention
        self.bytes_read = 0
        self.format = ""
        self.columns: Columns | None = None  # those of the latest row
        self.wanted = Columns(options.text_column, options.id_column, options.time_column)
        self.names_columns = any(self.wanted)
        self.unseen = {role: name for role, name in self.wanted._asdict().items() if name}  # no record has had them
        self.has_text_column = False
        self.has_dotted_names = False  # as a frame has whose objects were flattened
        self.names: list[str] = []  # of the first row, for a message
        self.columns_of = Memo[tuple[str, ...], Columns](lambda names: find_columns(names, self.wanted), 1000)
        self.times = Times(zone_named(options.input_timezone), options.date_order, look_ahead)

    def time(self, value: Any, zone: tzinfo | None = None) -> datetime | None:
        if not (written := as_text(value).strip()):
            return None
        try:
            time = self.times.parse(written, zone)
        except GeosocialError as error:
            raise GeosocialError(f"line {self.line}: {error}") from error
        if time is None:
            self.counts["unreadable_times"] += 1
        return time

    def local_time(self, value: Any) -> datetime | None:
        """A time that is known to be by a local clock, in a zone that the file does not settle."""
        if not self.options.input_timezone:
            self.counts["local_times"] += 1
        return self.time(value)

    def point(self, lat: Any, lon: Any) -> tuple[float, float] | None:
        if not (lat or lon):
            return None
        written = [normalize("NFKC", as_text(degrees)).replace(",", ".").replace("−", "-") for degrees in (lat, lon)]
        # Exports write a missing point as NA, null or 0, among others.
        if not _SOME_DEGREES.search("".join(written)):
            return None
        try:
            return checked_geotag(written)
        except GeosocialError:
            self.counts["unreadable_geotags"] += 1
            return None

    def point_of(self, shape: Any, lat_first: bool = False) -> tuple[float, float] | None:
        """Of a GeoJSON point."""
        pair = shape.get("coordinates") if type(shape) is dict else None
        if type(pair) is not list or len(pair) < 2:
            return None
        return self.point(pair[not lat_first], pair[lat_first])

    def box(self, edges: Any) -> Box | None:
        if not edges:
            return None
        try:
            west, south, east, north = map(float, edges)
            if -90 <= south <= north <= 90 and abs(west) <= 180 and abs(east) <= 180:
                return (west, south, east, north) if west or south or east or north else None
        except TypeError, ValueError, OverflowError:
            pass
        self.counts["unreadable_geotags"] += 1
        return None

    def box_of(self, polygon: Any) -> Box | None:
        """Of Twitter's polygons, which go round a box from its south-west corner."""
        match polygon:
            case {"coordinates": [[[west, south], _, [east, north], *_]]}:
                return self.box((west, south, east, north))
        return None
