"""What is known of an author, and the home that is found."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place

NEAR_KM = 161  # 100 miles, the field's usual measure
TOWN_KM = 25

Point = tuple[float, float]


@dataclass(slots=True)
class User:
    id: Hashable
    texts: Sequence[str] = ()  # an @handle in one is a tie to the user with that id
    profile: str | None = None  # the location field
    description: str | None = None
    timezone: str | None = None
    geotags: Sequence[Point] = ()  # latitudes and longitudes, the earliest first
    friends: Iterable[Hashable] | Mapping[Hashable, float] = ()  # ids; repeats, or a mapping's values, are counts
    home: Point | None = None

    def __post_init__(self) -> None:
        # A lone string would be read letter by letter, and a generator only once.
        if type(self.texts) not in (tuple, list):
            self.texts = _several(self.texts)
        if type(self.geotags) not in (tuple, list):
            self.geotags = _several(self.geotags)
        if type(self.friends) not in (tuple, list) and not isinstance(self.friends, Mapping):
            self.friends = _several(self.friends)
        if self.home is pd.NA:
            self.home = None


def _several(value: object) -> tuple:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return () if pd.isna(value) else (value,)


class Home(NamedTuple):
    """A town's centre, and never a finer point."""

    lat: float
    lon: float
    confidence: float  # that the user lives within NEAR_KM
    evidence: tuple[str, ...]  # the kinds that speak for it
    town: Place
    town_confidence: float  # that the user lives within TOWN_KM
    region_confidence: float  # that they live in the town's region
    country_confidence: float
    alternatives: tuple[Place, ...] = ()  # the next likeliest, each far from those before it


class TooLittleEvidence(GeosocialError):
    """An estimator has nothing to learn from."""
