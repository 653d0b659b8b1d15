from dataclasses import dataclass

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.zones import zone_named

DATE_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True)
class ReadOptions:
    """What is left as None is found in the file."""

    text_column: str | None = None
    id_column: str | None = None
    time_column: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    input_timezone: str | None = None  # of the times that give none
    lines: bool = False  # each line is a post, whatever it looks like
    follow: bool = False  # wait at the end of the file for more

    def __post_init__(self) -> None:
        if self.date_order not in (None, *DATE_ORDERS):
            raise GeosocialError(f"the date order must be dmy, mdy or ymd, and is {self.date_order!r}")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise GeosocialError(f"there is no encoding called {self.encoding!r}") from error
        zone_named(self.input_timezone)
