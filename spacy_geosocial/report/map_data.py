"""What the map draws, and the areas of the table, as plain data."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import shapely

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.outlines import STEPS_PER_DEGREE
from spacy_geosocial.report import geography, streets
from spacy_geosocial.report.areas import Areas, ListedAreas, OwnAreas, within
from spacy_geosocial.report.boundaries import Boundary
from spacy_geosocial.report.mentions import Mentions
from spacy_geosocial.report.originals import Original
from spacy_geosocial.report.sharing import Sharing

LEAST_AREA_KM = 5
MOST_BOUNDARY_POINTS = 100_000


class MapData:
    """It keeps what it has worked out, for a page that is written again and again."""

    def __init__(self, atlas: Atlas, mentions: Mentions, sharing: Sharing, boundaries: Sequence[Boundary]) -> None:
        self._atlas, self._mentions, self._sharing = atlas, mentions, sharing
        listed: list[Areas] = [ListedAreas("region", "Regions"), ListedAreas("district", "Districts")]
        self._levels: list[Areas] = [OwnAreas(boundaries)] if boundaries else listed
        self._boundaries = _outlines([boundary.shape for boundary in boundaries])
        self._described: list[dict[str, Any]] = []

    def of(self, originals: Sequence[Original], opening: Collection[str]) -> dict[str, Any]:
        """In choosing the view, a guess counts for less, as do the classes aside and places outside the area."""
        places, outside = self._mentions.places, self._mentions.outside()
        self._described += map(self._describe, places[len(self._described) :])
        counts, sure_counts, weights = Counter[int](), Counter[int](), Counter[str]()
        for post in originals:
            readings = [self._mentions.readings[part] for part in post.entry.parts if isinstance(part, int)]
            sure = {reading.place for reading in readings if reading.is_sure and reading.doubt != "moved"}
            for number in {reading.place for reading in readings if reading.place is not None}:
                counts[number] += 1
                sure_counts[number] += number in sure
                key = places[number].id
                weights[key] += 3 ** sum([number in sure, post.entry.category in opening, 2 * (key not in outside)])
        by_id = {places[number].id: places[number] for number in counts}
        box = geography.opening_box(by_id, weights, self._mentions.local)
        return {
            "places": [
                shown | {"uncertain": sure_counts[n] < counts[n] / 2, "isOutside": places[n].id in outside}
                for n, shown in enumerate(self._described)
            ],
            "levels": [
                {
                    "title": level.title,
                    "areas": [[code, self._sharing.text(name), rest] for code, name, rest in level.rows],
                }
                for level in self._levels
            ],
            "box": box,
            "world": geography.WHOLE_WORLD,
            "stepsPerDegree": STEPS_PER_DEGREE,
            "fineStepsPerDegree": streets.STEPS_PER_DEGREE,
            "base": geography.base_map(box, by_id, weights),
            "streets": streets.street_map(self._atlas, box, by_id),
            "boundaries": self._boundaries,
        }

    def name_of(self, place: Place) -> str:
        """A user's own list of places may have a phone number in a name. Coordinates only look like one."""
        if place.id != f"geo:{place.name.replace(' ', '')}":
            return self._sharing.text(place.name)
        return f"{abs(place.lat):.7g}°{'NS'[place.lat < 0]} {abs(place.lon):.8g}°{'EW'[place.lon < 0]}"

    def _describe(self, place: Place) -> dict[str, Any]:
        course, is_local = streets.course_of(self._atlas, place), place.id in self._mentions.local
        # A pond is smaller than a step of the outlines' grid.
        is_area = place.is_area and not course and (not is_local or place.radius_km > LEAST_AREA_KM)
        return {
            "id": place.id if self._atlas.get(place.id) else None,
            "name": self.name_of(place),
            "kind": place.kind,
            "within": within(place),
            "lat": place.lat,
            "lon": place.lon,
            "radius": place.radius_km,
            "rings": geography.encode(geography.area_rings(place)) if is_area else None,
            "course": course,
            "areas": [int(level.row_of(place)) for level in self._levels],
        }


def _outlines(shapes: list[Any]) -> list[list[int]]:
    """Made coarser until they are few enough points to draw."""
    rings = shapely.get_rings(shapely.get_parts(shapes)) if shapes else np.array([])
    degrees = 1 / streets.STEPS_PER_DEGREE
    while shapely.get_num_coordinates(rings).sum() > MOST_BOUNDARY_POINTS:
        rings = shapely.simplify(rings[shapely.length(rings) > 4 * degrees], degrees := 3 * degrees)
    return geography.encode(list(map(shapely.get_coordinates, rings)), streets.STEPS_PER_DEGREE)
