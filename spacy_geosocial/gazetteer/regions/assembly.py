"""Making places of a source's features: the pieces of a street are one, and so are a school's point and its grounds."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from itertools import chain, pairwise
from sys import intern
from typing import NamedTuple

import numpy as np

from spacy_geosocial.gazetteer.place import KM_PER_DEGREE
from spacy_geosocial.gazetteer.readers.features import Feature
from spacy_geosocial.gazetteer.regions.forms import names_in, undirected
from spacy_geosocial.gazetteer.regions.joining import components, join, nearest_of
from spacy_geosocial.gazetteer.regions.wording import Words, key_of_words, words_of_name
from spacy_geosocial.gazetteer.store import world
from spacy_geosocial.memo import Memo

NO_LINE = -1
# The widest gap between two pieces of one place. The ways of a street break off at parks, railways and freeways.
GAP_KM = {"street": 0.5, "natural": 0.5, "poi": 0.08, "city": 2.0}
STREET_GAP_IN_A_TOWN_KM = 3.0
LARGE_CITY = 300_000
INNER_CITY = 0.6  # of its radius
ROUTE_GAP_KM = 6.0  # and a river's


class Sort(IntEnum):
    NAMED = 0
    WHOLE_STREET = 1  # "High Street", of North High Street and South High Street
    ROUTE = 2  # "US 23", whatever its stretches are called


class Assembled(NamedTuple):
    id: str
    name: str
    sort: Sort
    features: list[Feature]  # the one that stands for it first
    lines: list[int]
    box: tuple[float, float, float, float]
    in_whole_street: bool


class Assembly:
    """Takes features one by one, and holds their points in arrays, which are far smaller than Python's numbers."""

    def __init__(self) -> None:
        self.points, self.first_point = array("d"), array("q", [0])
        self.line_fame = array("f")
        self._features: list[Feature] = []
        self._boxes, self._lines = array("d"), array("q")
        # A member is a feature under one of its titles: its name, its whole street or a route.
        self._member_feature, self._member_group, self._member_sort = array("q"), array("q"), array("b")
        self._titles: list[str] = []
        self._groups: dict[str, int] = {}
        self.words = Memo[str, Words](words_of_name, 20_000).__getitem__

    def add(self, feature: Feature) -> None:
        name = names_in(feature.name)[0] if feature.name else ""
        members = [(name, self.words(name), Sort.NAMED)] if self.words(name) else []
        if members and feature.kind == "street":
            plain = undirected(members[0][1])
            # Pieces that have no direction are part of the whole street, and no street of their own.
            members = [*members[: plain != members[0][1]], (name, plain, Sort.WHOLE_STREET)]
        routes = (names_in(route)[0] for route in feature.routes)
        members += [(title, self.words(title), Sort.ROUTE) for title in routes]
        if not members:
            return
        # A user's two shelters of one name are two, however close.
        apart = feature.id if feature.id.startswith("user:") and not feature.is_line else ""
        for title, words, sort in members:
            group = f"{sort:d}{_joining_kind(feature.kind)}{apart} {key_of_words(words)}"
            self._member_group.append(self._groups.setdefault(group, len(self._groups)))
            self._member_feature.append(len(self._features))
            self._member_sort.append(sort)
            self._titles.append(title)
        lons, lats = zip(*feature.points, strict=True)
        self._boxes.extend((min(lons), min(lats), max(lons), max(lats)))
        is_line = feature.is_line and len(lons) > 1
        self._lines.append(len(self.line_fame) if is_line else NO_LINE)
        if is_line:
            self.points.extend(chain.from_iterable(feature.points))
            self.first_point.append(len(self.points) // 2)
            self.line_fame.append(feature.fame if feature.kind == "street" else math.nan)
        slim = feature.id, feature.name, intern(feature.kind), (), feature.is_line
        self._features.append(Feature(*slim, feature.other_names or (), feature.old_names or (), (), *feature[8:]))

    def __len__(self) -> int:
        return len(self._features)

    def places(self) -> Iterator[Assembled]:
        """Named places come first, so that the ids of their own ways are theirs."""
        self._groups.clear()
        sorts, numbers = np.array(self._member_sort), np.array(self._member_feature)
        boxes = np.frombuffer(self._boxes).reshape(-1, 4)[numbers]
        roots = self._roots(boxes)
        # A whole street that has just one direction is that street again.
        wholes = sorts == Sort.WHOLE_STREET
        directed = wholes & (np.roll(sorts, 1) == Sort.NAMED) & (np.roll(numbers, 1) == numbers)
        parts = np.unique([roots[wholes], np.where(directed, np.roll(roots, 1), -1)[wholes]], axis=1)
        part_counts = np.bincount(parts[0], minlength=len(roots))
        kept = ~directed | (part_counts[roots] > 1)
        in_whole = np.roll(directed & kept, -1)
        order = np.lexsort([roots, part_counts[roots] > 1, sorts == Sort.ROUTE])
        order = order[kept[order]]
        starts = np.flatnonzero(np.diff(roots[order], prepend=-1))
        corners = np.hstack(
            [np.minimum.reduceat(boxes[order, :2], starts), np.maximum.reduceat(boxes[order, 2:], starts)]
        )
        taken = set[str]()
        for box, (start, end) in zip(corners, pairwise([*starts.tolist(), len(order)]), strict=True):
            members = order[start:end].tolist()
            own = [self._member_feature[member] for member in members]
            features = sorted(map(self._features.__getitem__, own), key=_precedence)
            sort, name = Sort(self._member_sort[members[0]]), self._title(members, directed)
            place_id = _free_id(features, name, taken)
            lines = [self._lines[number] for number in own if self._lines[number] != NO_LINE]
            yield Assembled(place_id, name, sort, features, lines, tuple(box.tolist()), bool(in_whole[members[0]]))

    def _title(self, members: list[int], directed: np.ndarray) -> str:
        """The spelling that most pieces have."""
        if len(members) == 1:
            return self._titles[members[0]]
        titles = Counter(_less_direction(self._titles[n]) if directed[n] else self._titles[n] for n in members)
        return max(titles, key=lambda title: (titles[title], len(title), title))

    def _roots(self, boxes: np.ndarray) -> np.ndarray:
        features = [self._features[number] for number in self._member_feature]
        groups, sorts = np.array(self._member_group), np.array(self._member_sort)
        gaps = np.array([_gap_km(feature) for feature in features])
        gaps[sorts == Sort.ROUTE] = ROUTE_GAP_KM
        pairs = [join(groups, boxes, gaps / 2)]
        streets = np.flatnonzero([feature.kind == "street" for feature in features] & (np.bincount(groups)[groups] > 1))
        if len(streets):
            middles = (boxes[:, :2] + boxes[:, 2:]) / 2
            towns = np.vstack([_towns_around(middles[streets]), middles[[f.kind == "city" for f in features]]])
            in_town = np.unique(groups[streets] * len(towns) + nearest_of(towns, middles[streets]), return_inverse=True)
            reach = np.full(len(streets), STREET_GAP_IN_A_TOWN_KM / 2)
            pairs.append(streets[join(in_town[1], boxes[streets], reach)])
        # The parts of one feature are one place at any distance.
        ids = np.array([hash(feature.id) for feature in features])
        order = np.lexsort([ids, groups])
        same = np.flatnonzero((np.diff(ids[order]) == 0) & (np.diff(groups[order]) == 0))
        return components(len(groups), np.hstack([*pairs, [order[same], order[same + 1]]]))


def _towns_around(points: np.ndarray) -> np.ndarray:
    """The longitude and latitude of the world's towns there, less those that are only quarters of a large city."""
    gazetteer = world()
    rows, lat, lon, people = gazetteer.towns()
    towns = np.column_stack([lon, lat])
    kept = ((points.min(axis=0) - 2 < towns) & (towns < points.max(axis=0) + 2)).all(axis=1)
    for large in np.flatnonzero(kept & (people > LARGE_CITY)):
        city = gazetteer.place(rows[large])
        km = KM_PER_DEGREE * np.hypot((lon - city.lon) * math.cos(math.radians(city.lat)), lat - city.lat)
        for inner in np.flatnonzero((km < INNER_CITY * city.radius_km) & (people < city.population / 4)):
            kept[inner] &= gazetteer.containers(rows[inner]) != gazetteer.containers(rows[large])
    # With none for hundreds of kilometres, all is one town.
    return towns[kept] if kept.any() else points[:1]


def _joining_kind(kind: str) -> str:
    return kind if kind in GAP_KM else "city"


def _gap_km(feature: Feature) -> float:
    if feature.kind == "natural" and feature.is_line:
        return ROUTE_GAP_KM
    return GAP_KM[_joining_kind(feature.kind)] + feature.radius_km * (feature.kind in ("poi", "street"))


def _precedence(feature: Feature) -> tuple[int, float, int, str]:
    """It does not depend on the order of the source, so an id is the same in every build. Lower numbers are older."""
    return -feature.population, 0 if feature.is_line else -feature.fame, len(feature.id), feature.id


def _free_id(features: list[Feature], name: str, taken: set[str]) -> str:
    """A way may be all that there is of both a street and a route."""
    place_id = next((feature.id for feature in features if feature.id not in taken), None)
    place_id = place_id or f"{features[0].id}#{'-'.join(words_of_name(name))}"
    while place_id in taken:
        place_id += "+"
    taken.add(place_id)
    return place_id


_DIRECTION = r"(?:(?:north|south)[ -]?(?:east|west)|north|south|east|west|[ns]\.?[ew]|[nsew])\.?"


def _less_direction(title: str) -> str:
    wanted = undirected(words_of_name(title))
    patterns = (f"^{_DIRECTION} ", f",? {_DIRECTION}$", f"^{_DIRECTION} |,? {_DIRECTION}$")
    shorter = (re.sub(pattern, "", title, flags=re.IGNORECASE) for pattern in patterns)
    return next((name for name in shorter if words_of_name(name) == wanted), title)
