"""How far a reading holds, in space and time."""

from dataclasses import dataclass

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.readings.geohash import FINEST

KM_PER_MILE = 1.609344
COARSEST = 4  # a cell of fewer characters is wider than a station's cover
MOST_NEAREST = 20


@dataclass(frozen=True)
class Reach:
    cover_km: float = 30 * KM_PER_MILE  # a station this near gives its own reading
    range_km: float = 100 * KM_PER_MILE  # beyond the cover, stations this near are interpolated
    nearest: int = 3  # how many of them
    minutes: float = 90  # before or after the post
    precision: int = 6  # characters of a geohash: cells of at most 1.2 by 0.6 km

    def __post_init__(self) -> None:
        if not 0 <= self.cover_km <= self.range_km:
            raise GeosocialError(
                f"the cover ({self.cover_km:g} km) must lie between 0 and the range ({self.range_km:g} km)"
            )
        if self.nearest not in range(1, MOST_NEAREST + 1):
            raise GeosocialError(f"the nearest stations must number 1 to {MOST_NEAREST}, not {self.nearest}")
        if not self.minutes >= 0:
            raise GeosocialError(f"the minutes between a post and its reading must be 0 or more, not {self.minutes}")
        if self.precision not in range(COARSEST, FINEST + 1):
            raise GeosocialError(f"a geohash's precision must be {COARSEST} to {FINEST}, not {self.precision}")
