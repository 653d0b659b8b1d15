"""Invented cases for the ranker, drawn from the gazetteer.

No corpus that may train it has geotags or profiles, and a corpus has few namesakes that only their context tells apart.
The shares here are our assumptions of how places go together, so the weights learned from them are no measurements.
"""

import random
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.area import Area, NamedArea
from spacy_geosocial.gazetteer.nearby import nearest_towns
from spacy_geosocial.gazetteer.place import travel
from spacy_geosocial.places.context import Author, Context, Mention, Name
from spacy_geosocial.places.ranker import area_traits, softmax
from spacy_geosocial.training.ranker_fit import Case

# For each source of evidence, how often it is each of these to the place that is meant.
SHARES = {
    "container": {"region": 55, "country": 20, "district": 8, "next town": 10, "nearby": 4, "compatriot": 2, "any": 1},
    "content": {"part": 88, "nearby": 6, "compatriot": 4, "any": 2},
    "neighbour": {"region": 13, "country": 13, "district": 2, "part": 14, "nearby": 17, "compatriot": 16, "any": 25},
    "geotag": {"itself": 25, "next town": 12, "nearby": 18, "compatriot": 25, "any": 20},
    "profile": {"itself": 6, "region": 6, "country": 6, "next town": 6, "nearby": 8, "compatriot": 28, "any": 40},
    "area": {"region": 42, "country": 30, "district": 6, "compatriot": 8, "any": 14},
}
_MENTIONS = ("container", "content", "neighbour")
FLATNESS = 0.5  # lesser namesakes are drawn far more often than they occur, and the fit allows for that


class Simulation:
    def __init__(self, gazetteer: Gazetteer, context: Context, seed: int) -> None:
        self._gazetteer = gazetteer
        self._context = context
        self._random = random.Random(seed)
        rows, _, _, populations = gazetteer.towns()
        self._rows = rows.tolist()
        self._talked_of = list(accumulate(np.maximum(populations, 500).tolist()))
        self._areas: dict[str, Area] = {}

    def cases(self, count: int, weight: float) -> Iterator[Case]:
        for _ in range(count):
            name = Name(self._named().name)
            options = self._context.options(name)[1]
            if len(options.places) < 2:
                continue
            scores = FLATNESS * options.scores
            (answer,) = self._random.choices(range(len(scores)), softmax(scores).tolist())
            # An unlisted place is wherever some town is.
            meant = options.places[answer] if answer < len(options.places) else self._town()
            (source,) = self._random.choices(list(SHARES))
            (kinship,) = self._random.choices(list(SHARES[source]), list(SHARES[source].values()))
            other = self._kin(meant, kinship)
            if other is None or (other.id == meant.id and source in _MENTIONS):
                continue
            mentions, author, area = self._post(name, source, other)
            traits = area_traits(options.places, area) if area else [()] * len(scores)
            evidence = self._context.evidence(mentions, author)
            right = [number == answer for number in range(len(scores))]
            yield Case(options, [(0.0, row) for row in traits], scores, evidence[0], right, weight)

    def _post(self, name: Name, source: str, other: Place) -> tuple[list[Mention], Author, Area | None]:
        if source == "geotag":
            point = travel(other.lat, other.lon, self._random.uniform(0, other.radius_km), self._random.uniform(0, 360))
            return [Mention(name)], Author(geotag=point), None
        if source == "profile":
            return (
                [Mention(name)],
                Author(profile=other.name if other.is_area else f"{other.name}, {other.region}"),
                None,
            )
        if source == "area":
            around = other if other.is_area else self._kin(other, self._random.choice(["region", "country"])) or other
            if around.id not in self._areas:
                self._areas[around.id] = NamedArea(self._gazetteer, around)
            return [Mention(name)], Author(), self._areas[around.id]
        own = Mention(name, container=1 if source == "container" else None)
        return [own, Mention(Name(other.name), container=0 if source == "content" else None)], Author(), None

    def _named(self) -> Place:
        """A place whose name is to be resolved: any town, a well-known one, or an area."""
        sort = self._random.choice(["any", "any", "known", "known", "region", "country"])
        town = self._gazetteer.place(self._random.choice(self._rows)) if sort == "any" else self._town()
        return (sort in ("region", "country") and self._kin(town, sort)) or town

    def _town(self) -> Place:
        return self._gazetteer.place(self._random.choices(self._rows, cum_weights=self._talked_of)[0])

    def _kin(self, place: Place, kinship: str) -> Place | None:
        if kinship == "itself":
            return place
        if kinship == "country":
            return self._gazetteer.country(place.country)
        if kinship in ("region", "district"):
            row = self._gazetteer.within_keys(place).get(kinship)
            return self._gazetteer.place(row) if isinstance(row, int) else None
        reach = {"part": max(place.radius_km, 20), "next town": 30, "nearby": self._random.choice([80, 250, 500])}
        if kinship in reach:
            towns = nearest_towns(self._gazetteer, place.lat, place.lon, reach[kinship], 300)
            if kinship == "part" and place.is_area:
                towns = [town for town in towns if self._gazetteer.lies_in(town, place)]
            return self._random.choices(towns, [max(town.population, 1) for town in towns])[0] if towns else None
        towns = [self._town() for _ in range(60 if kinship == "compatriot" else 1)]
        return next((town for town in towns if kinship == "any" or town.country == place.country), None)
