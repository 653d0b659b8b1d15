"""The streets that the map draws under its points."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.place import Box, box_around
from spacy_geosocial.report.geography import encode

STEPS_PER_DEGREE = 50_000  # about 2 m
MOST_POINTS = 250_000  # about 2 MB of the page
MARGIN_KM = 8
MAIN_ROAD = 0.4  # in fame
NAMED_STREETS = 150


def street_map(atlas: Atlas, box: Box, places: Mapping[str, Place]) -> dict[str, Any] | None:
    """Those around the opening view. Where they are too many, the main roads and those nearest to a place stay."""
    around = box_around(box, MARGIN_KM)
    pieces = [piece for region in atlas.regions for piece in region.streets_in(around)]
    if not pieces:
        return None
    if sum(len(course) for _, course in pieces) > MOST_POINTS:
        pieces = _nearest(pieces, np.array([(place.lon, place.lat) for place in places.values()]).reshape(-1, 2))
    named = [
        region.place(row) for region in atlas.regions for row in region.rows_in_box(*around, "street")[:NAMED_STREETS]
    ]
    return {
        "stepsPerDegree": STEPS_PER_DEGREE,
        "main": encode([course for fame, course in pieces if fame >= MAIN_ROAD], STEPS_PER_DEGREE),
        "side": encode([course for fame, course in pieces if fame < MAIN_ROAD], STEPS_PER_DEGREE),
        "names": [[street.name, street.lon, street.lat] for street in named if street.id not in places],
    }


def course_of(atlas: Atlas, place: Place) -> list[list[int]] | None:
    """Of a street or a river that is mentioned as a whole, whose dot alone would pass for a spot."""
    for region in atlas.regions:
        if (row := region.row_of(place.id)) is not None:
            return encode(region.courses(row), STEPS_PER_DEGREE) or None
    return None


def _nearest(pieces: list[tuple[float, np.ndarray]], spots: np.ndarray) -> list[tuple[float, np.ndarray]]:
    from spacy_geosocial.gazetteer.regions.joining import nearest_of

    starts = np.array([course[0] for _, course in pieces])
    gaps = np.hypot(*(starts - spots[nearest_of(spots, starts)]).T) if len(spots) else np.ones(len(pieces))
    order = np.argsort((gaps + 0.002) / [30**fame for fame, _ in pieces], kind="stable")
    points = np.cumsum([len(pieces[number][1]) for number in order])
    return [pieces[number] for number in order[points <= MOST_POINTS]]
