"""How well a profile's time zone agrees with a town."""

import math
import re
from datetime import datetime, timedelta, tzinfo
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import numpy as np
from scipy.spatial import KDTree

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.posts.zones import zone_in_cell
from spacy_geosocial.users.profiles.areas import anchors
from spacy_geosocial.users.towns import NO_TOWN, towns

# An hour is forgiven: a town's zone is only that of the nearest listed city, and an offset may be summer's.
HOURS_APART, AGREEMENT = (1, 3, 5), (1.0, 0.6, 0.25)
_AMERICAN = {"atlantic": -4, "eastern": -5, "central": -6, "mountain": -7, "pacific": -8}
_AMERICAN_NAME = re.compile(rf"({'|'.join(_AMERICAN)})(?: standard| daylight)?(?: time.*)?")
_ANGLE = re.compile(r"([+-]\d\d)(\d\d)\d*([+-]\d{3})(\d\d)")


def _standard_hours(zone: tzinfo) -> float:
    moment = datetime(2025, 1, 15, tzinfo=zone)
    return ((moment.utcoffset() or timedelta()) - (moment.dst() or timedelta())) / timedelta(hours=1)


@cache
def _zones() -> tuple[KDTree, np.ndarray]:
    """The cities of the IANA zones. A fourth axis keeps countries apart."""
    countries = {code: number for number, code in enumerate(world().country_codes)}
    spots, hours = [], []
    for line in (files("tzdata") / "zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#") and (cells := line.split("\t"))[0] in countries:
            north, _, east, _ = _ANGLE.findall(cells[1])[0]
            spots.append((*unit_vectors(int(north), int(east)), 10 * countries[cells[0]]))
            hours.append(_standard_hours(ZoneInfo(cells[2])))
    return KDTree(spots), np.array([*hours, math.nan])


def hours_at(places: np.ndarray) -> np.ndarray:
    """Each town's standard offset from UTC, or NaN in a country that has no zone listed."""
    (tree, hours), (distinct, which) = _zones(), np.unique(places, return_inverse=True)
    spots = np.column_stack([towns().points[distinct], 10 * towns().country[distinct]])
    return hours[tree.query(spots, distance_upper_bound=5)[1]][which]


@lru_cache(2000)
def hours_of(name: str) -> float:
    """From an IANA name, an offset, or the name that Twitter gave: "Central Time (US & Canada)", "Quito". Else NaN."""
    if zone := zone_in_cell(name.strip()):
        return _standard_hours(zone)
    if american := _AMERICAN_NAME.fullmatch(name.strip().lower()):
        return _AMERICAN[american[1]]
    rows = [world().row_of(place.id) for place in world().find(name.partition("(")[0])[:1]]
    places = anchors(np.array(rows, int))
    return float(hours_at(places)[0]) if len(places) and places[0] != NO_TOWN else math.nan


def agreement(hours: np.ndarray, places: np.ndarray) -> np.ndarray:
    """From 1, where they agree or either is unknown, down to a quarter."""
    fits, timed = np.ones(len(hours)), np.flatnonzero(~np.isnan(hours))
    if len(timed):
        apart = np.abs((hours[timed] - hours_at(places[timed]) + 12) % 24 - 12)  # +13 is an hour from -10
        fits[timed] = np.interp(np.nan_to_num(apart), HOURS_APART, AGREEMENT)
    return fits
