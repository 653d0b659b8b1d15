"""A region's candidates for a mention. Scores are the ranker's log-odds."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul

import regex

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.area import NEAR_KM, BoxArea, Standing
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.matcher import POSSESSIVES
from spacy_geosocial.gazetteer.place import box_around, km_between
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.store import LocalSense, Region
from spacy_geosocial.gazetteer.regions.wording import SITES, SPELLINGS, STREET_TYPES
from spacy_geosocial.places.local import spots
from spacy_geosocial.places.local.evidence import LocalEvidence
from spacy_geosocial.places.local.reading import LOOSE_ENDING, NameReader, readers_of
from spacy_geosocial.places.ranker import Local, bundled_ranker

MOST_CANDIDATES = 3000  # a country has that many Main Streets, and only the town tells them apart
MOST_TOKENS = 30
LOCALITY_KM = 1.5
OUTSKIRTS_KM = 20
SAME_TOWN_KM = 5.0
_FORM_SCORES = {
    Form.OTHER: -1.5,
    Form.OLD: -2.0,
    Form.CONTRACTION: -1.8,
    Form.ACRONYM: -1.0,
    Form.ENDING: -2.5,
    Form.BARE: -3.5,
}
_SHARE_OF_BONUS = {Standing.INSIDE: 1.0, Standing.NEAR: 0.3}
SEVERAL_WORDS = 2.0  # fewer unlisted places share a name of several words
NAMED_FOR_A_STREET = 3.0
LESS_ITS_DIRECTION = 3.5
_LETTER = r"[\p{L}\p{N}\p{M}]"
_TOKEN = regex.compile(rf"['’][sS]\b|(?:\p{{L}}\.){{2,}}|{_LETTER}+(?:['’](?![sS]\b){_LETTER}+)*|&amp;|\S")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


class LocalChooser:
    def __init__(self, atlas: Atlas) -> None:
        self._readers: list[NameReader] = atlas.derived(readers_of)
        self._ranker = bundled_ranker()
        self._outskirts = [BoxArea(*box_around(region.core, OUTSKIRTS_KM)) for region in atlas.regions]
        # Most namesakes are ruled out by their latitude alone.
        boxes = [box_around(region.core, OUTSKIRTS_KM + NEAR_KM) for region in atlas.regions]
        self._latitudes = min(box[1] for box in boxes), max(box[3] for box in boxes)
        self._bonuses = list(map(self._ranker.inside_odds, self._outskirts))
        self.reweigh = LocalEvidence().reweigh
        self.pinpoint = spots.pinpoint

    def bonus(self, place: Place) -> float:
        """Whoever lays a region over the world has posts from there, so the towns around it are likelier too."""
        if not self._latitudes[0] < place.lat < self._latitudes[1]:
            return 0.0
        shares = (_SHARE_OF_BONUS.get(area.standing(place), 0.0) for area in self._outskirts)
        return max(map(mul, shares, self._bonuses, strict=False))

    def with_its_kind(self, place: Place) -> Place:
        """The world gazetteer calls every settlement a city, and a region may know it for a neighbourhood."""
        twins = (twin for reader in self._readers for twin in reader.region.find(place.name) if _is_twin(twin, place))
        is_near = place.kind == "city" and self.bonus(place)
        return place._replace(kind=twin.kind) if is_near and (twin := next(twins, None)) else place

    def candidates(self, text: str, in_world: Sequence[Place], is_known: bool) -> list[Local]:
        """Less the towns that are among `in_world` already. A name that `is_known` to the world is not misspelt."""
        tokens = _TOKEN.findall(_CAMEL.sub(" ", text[: 10 * MOST_TOKENS]))
        tokens = tokens[len(tokens) > 1 and tokens[0].lower() == "the" :]
        found: dict[Place, Local] = {}
        for reader, bonus in zip(self._readers, self._bonuses, strict=True):
            for key, sense, cost, is_beside in _senses(reader, tokens, not is_known):
                score = self._ranker.scores([(sense.prominence, ("as written",))])[0] + bonus - cost
                score += _FORM_SCORES.get(sense.form, 0) + SEVERAL_WORDS * (" " in key and sense.form != Form.BARE)
                place = reader.region.place(sense.row)._replace(approximate=is_beside)
                if sense.kind == "poi" and sense.form == Form.BARE and _is_locality(reader.region, key):
                    place = place._replace(approximate=True, radius_km=max(place.radius_km, LOCALITY_KM))
                if key.isdecimal() and not tokens[0].isdecimal() and place.name[-1].isdecimal():
                    continue  # "3rd" is a street, and never Route 3
                is_new = place not in found or found[place].score < score
                if is_new and not any(_is_twin(place, other) for other in in_world):
                    found[place] = Local(reader.region, sense.row, place, score, sense.form == Form.BARE)
        return sorted(found.values(), key=lambda local: -local.score)


def _senses(reader: NameReader, tokens: list[str], loosely: bool) -> Iterator[tuple[str, LocalSense, float, bool]]:
    """By the closest readings. With none, "Broad St Bridge" is Broad Street, marked as only beside it."""
    hits = reader.walk(tokens, 0, loosely) if tokens else []
    whole = [hit for hit in hits if all(token == "." or token in POSSESSIVES for token in tokens[hit.end :])]
    least_cost = min((hit.cost for hit in whole), default=0.0)
    for _, key, cost, drops_direction in whole:
        senses = islice(reader.region.senses(key), MOST_CANDIDATES)
        if drops_direction:
            # Maps give a direction to only some of a street's ways, so a crossing may be on the others.
            cost += LESS_ITS_DIRECTION * (cost > least_cost)
            yield from ((key, sense, cost, False) for sense in senses if sense.form == Form.OWN)
        elif cost <= least_cost + LOOSE_ENDING:
            yield from ((key, sense, cost, False) for sense in senses if sense.form != Form.GENERIC)
    if not whole and hits and SPELLINGS.get(tokens[-1].lower()) in SITES:
        for _, key, cost, _ in (hit for hit in hits if hit.key.rpartition(" ")[2] in STREET_TYPES):
            senses = islice(reader.region.senses(key), MOST_CANDIDATES)
            streets = (sense for sense in senses if sense.kind == "street" and sense.form <= Form.OTHER)
            yield from ((key, sense, cost + NAMED_FOR_A_STREET, True) for sense in streets)


def _is_locality(region: Region, key: str) -> bool:
    """A word that begins a hospital's name, and is in several streets' too, names the quarter that they are in."""
    return region.model.count(key) > 1 + len(list(islice(region.senses(key), 100)))


def _is_twin(place: Place, other: Place) -> bool:
    is_town = place.kind in ("city", "neighborhood") and other.kind == "city"
    return place.id == other.id or (
        is_town and km_between(place, other) < SAME_TOWN_KM and not place.id.startswith("user:")
    )
