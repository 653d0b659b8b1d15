"""The places on the map, and the ways in which posts name them."""

from collections import defaultdict
from typing import Any, NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.nearby import nearest_towns
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.places.coordinates import place_at
from spacy_geosocial.places.distances import describe_move, offset_of
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.posts.writers import Annotated

WIDEST_GEOTAG_KM = 50
GEOTAG_KM = 0.1
TOWN_WITHIN_KM = 30


class Reading(NamedTuple):
    """A name as it is written, and what was made of it."""

    name: str  # empty for a geotag, and for a name within a masked handle
    place: int | None  # a position in `Mentions.places`
    doubt: str | None
    is_sure: bool
    radius_km: float = 0  # more than its place's, for "9 miles from Boulder"
    alternatives: tuple[Place, ...] = ()


class Mentions:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self.places: list[Place] = []
        self.local = set[str]()  # the ids of those that are a region's
        self._outside = set[str]()
        self._guesses: dict[str, str | None] = {}  # the countries of places that may lie on either side of the area
        self._countries = set[str | None]()  # those of the area
        self.readings: list[Reading] = []
        self._place_numbers: dict[tuple[str, str], int] = {}
        self._reading_numbers: dict[tuple[Any, ...], int] = {}

    def outside(self) -> set[str]:
        """The ids of the places outside the collection's area, with the guesses that lie in another country."""
        countries = self._countries
        return self._outside | {key for key, country in self._guesses.items() if countries and country not in countries}

    def read(self, mentions: list[dict[str, Any]], names: list[str]) -> list[int]:
        """The positions in `readings` of a post's mentions, given their names as the page shows them."""
        streets_at = defaultdict(set)
        for place in (mention["place"] for mention in mentions if mention["place"]):
            if place["kind"] == "street":
                streets_at[place["lat"], place["lon"]].add(place["name"])
        return [self._read(mention, name, streets_at) for mention, name in zip(mentions, names, strict=True)]

    def read_geotag(self, record: Annotated, exactly: bool) -> int | None:
        """Only a request for help shows the very spot that it was sent from. Any other post has its town."""
        if not (geotag := record.get("geotag")):
            return None
        lat, lon, box = geotag["lat"], geotag["lon"], record.get("box")
        if geotag.get("approximate") and (not box or distance_km(lat, lon, box[1], box[0]) > WIDEST_GEOTAG_KM):
            return None
        if exactly and not geotag.get("approximate"):
            places = [place_at(self._atlas.world, lat, lon, GEOTAG_KM)]
        else:
            places = nearest_towns(self._atlas.world, lat, lon, TOWN_WITHIN_KM, 1)
        readings = (Reading("", self._place_number(place), "geotag", True, place.radius_km) for place in places)
        return next(map(self._number, readings), None)

    def _read(self, mention: dict[str, Any], name: str, streets_at: dict[tuple[float, float], set[str]]) -> int:
        reading = Reading(name, None, "unplaced", False)
        if mention["place"]:
            place, is_sure = Place(**mention["place"]), mention["confidence"] >= SURE
            spot, is_moved = self._own_spot(place, streets_at[place.lat, place.lon])
            if self._atlas.world.row_of(place.id) is None and not place.id.startswith("geo:"):
                self.local.add(spot.id)
            if mention.get("in_area") == "outside":
                self._outside.add(spot.id)
            elif mention.get("in_area") == "inside":
                self._countries.add(spot.country)
            elif not is_sure:
                self._guesses[spot.id] = spot.country
            doubt = None if is_sure else "uncertain"
            if place.approximate:
                doubt = "moved" if is_moved else "around" if offset_of(mention.get("relation")) else "approximate"
            reading = Reading(name, self._place_number(spot), doubt, is_sure and doubt != "around", place.radius_km)
        return self._number(reading, mention["alternatives"])

    def _own_spot(self, place: Place, streets_there: set[str]) -> tuple[Place, bool]:
        """ "50 km south of Lima" is a spot of its own on the map, and no mention of Lima. So is a crossing."""
        anchor = self._atlas.get(place.id, place.name)
        if anchor is None or (anchor.lat, anchor.lon) == (place.lat, place.lon):
            return anchor or place, False
        if anchor.kind == "street":
            name = " & ".join(sorted(streets_there)) if len(streets_there) > 1 else f"{place.name} (a stretch)"
            return place._replace(id=f"{name} {place.lat} {place.lon}", name=name), False
        name = f"{describe_move(anchor, place)} {place.name}"
        return place._replace(id=f"{place.id} {place.lat} {place.lon}", name=name, kind="poi"), True

    def _place_number(self, place: Place) -> int:
        # Two users' files may have given one id.
        number = self._place_numbers.setdefault((place.id, place.name), len(self.places))
        if number == len(self.places):
            self.places.append(place)
        return number

    def _number(self, reading: Reading, alternatives: list[dict[str, Any]] | None = None) -> int:
        number = self._reading_numbers.setdefault(reading[:-1], len(self.readings))
        if number == len(self.readings):
            self.readings.append(reading)
        if alternatives and not self.readings[number].alternatives:
            self.readings[number] = reading._replace(alternatives=tuple(Place(**place) for place in alternatives))
        return number
