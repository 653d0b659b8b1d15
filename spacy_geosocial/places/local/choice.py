"""A region's candidates for a mention, and what the rest of the post says of each. Scores are the ranker's log-odds."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul

import numpy as np
import shapely

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.area import Standing
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.matcher import POSSESSIVES
from spacy_geosocial.gazetteer.place import km_between, point_at
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.geometry import TOUCHING_KM, gap_km
from spacy_geosocial.gazetteer.regions.store import LocalSense, Region
from spacy_geosocial.gazetteer.regions.wording import SITES, SPELLINGS, STREET_TYPES
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.context import Author, Mention, window
from spacy_geosocial.places.local import spots
from spacy_geosocial.places.local.reading import LOOSE_ENDING, NameReader, readers_of
from spacy_geosocial.places.ranker import Local, Options, bundled_ranker, softmax
from spacy_geosocial.places.street_cues import Link

MOST_CANDIDATES = 3000  # a country has that many Main Streets, and only the town tells them apart
MOST_PAIRED = 25
MOST_TOKENS = 30
LOCALITY_KM = 1.5
BESIDE_KM = 0.8
SAME_TOWN_KM = 5.0
NEGLIGIBLE = 0.002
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
HOLDS_ANOTHER = -6.0
NAMED_FOR_A_STREET = 3.0
LESS_ITS_DIRECTION = 3.5
AT_A_SITE = 3.0
HAS_THE_HOUSE = 4.0
# What another place adds, over what it adds to the chance that the mention is unlisted.
CLOSE_BY = 5.7  # as the ranker has learned for a neighbour within 25 km
ELSEWHERE = -4.5
NOT_IN_ITS_CONTAINER = -12.0
ANOTHER_BRANCH = -8.0
CROSSES = 8.0
_TOKEN = re.compile(r"['’][sS]\b|(?:[^\W\d_]\.){2,}|[^\W_]+(?:['’](?![sS]\b)[^\W_]+)*|&amp;|\S")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


class LocalChooser:
    def __init__(self, atlas: Atlas) -> None:
        self._world = atlas.world
        self._readers: list[NameReader] = atlas.derived(readers_of)
        self._ranker = bundled_ranker()
        self._outskirts = [region.outskirts for region in atlas.regions]
        self._bonuses = list(map(self._ranker.inside_odds, self._outskirts))
        self._gaps = Memo(_gap_km, 50_000)

    def bonus(self, place: Place) -> float:
        """Whoever lays a region over the world has posts from there, so the towns around it are likelier too."""
        shares = (_SHARE_OF_BONUS.get(area.standing(place), 0.0) for area in self._outskirts)
        return max(map(mul, shares, self._bonuses))

    def with_its_kind(self, place: Place) -> Place:
        """The world gazetteer calls every settlement a city, and a region may know it for a neighbourhood."""
        twins = (twin for reader in self._readers for twin in reader.region.find(place.name) if _is_twin(twin, place))
        is_near = place.kind == "city" and self.bonus(place)
        return place._replace(kind=twin.kind) if is_near and (twin := next(twins, None)) else place

    def candidates(self, text: str, in_world: Sequence[Place], is_known: bool) -> list[Local]:
        """Less the towns that are among `in_world` already. A name that `is_known` to the world is not misspelt."""
        tokens = _TOKEN.findall(_CAMEL.sub(" ", text[: 10 * MOST_TOKENS]))
        tokens = tokens[len(tokens) > 1 and tokens[0].lower() == "the" :]
        found: dict[str, Local] = {}
        for reader, bonus in zip(self._readers, self._bonuses, strict=True):
            for key, sense, cost, is_beside in _senses(reader, tokens, not is_known):
                score = self._ranker.scores([(sense.prominence, ("as written",))])[0] + bonus - cost
                score += _FORM_SCORES.get(sense.form, 0) + SEVERAL_WORDS * (" " in key and sense.form != Form.BARE)
                place = reader.region.place(sense.row)._replace(approximate=is_beside)
                if sense.kind == "poi" and sense.form == Form.BARE and _is_locality(reader.region, key):
                    place = place._replace(approximate=True, radius_km=max(place.radius_km, LOCALITY_KM))
                is_new = place.id not in found or found[place.id].score < score
                if is_new and not any(_is_twin(place, other) for other in in_world):
                    found[place.id] = Local(reader.region, sense.row, place, score, sense.form == Form.BARE)
        return sorted(found.values(), key=lambda local: -local.score)

    def reweigh(
        self, mentions: Sequence[Mention], author: Author, options: list[Options], scores: list[np.ndarray]
    ) -> list[np.ndarray]:
        """`scores` have the ranker's evidence, which ends at 25 km. A region's places go by their shapes."""
        alone = [self._alone(mention, own, author) for mention, own in zip(mentions, options, strict=True)]
        for holder in {mention.container for mention in mentions if mention.container is not None}:
            # In "Hollis Deli, Hollis" the second is the neighbourhood, and not its station.
            alone[holder][options[holder].local_part] += [
                HOLDS_ANOTHER * (local.place.kind == "poi") for local in options[holder].local
            ]
        gains = [np.zeros(len(own.local)) for own in options]
        # Towns come first, and leave few enough of each name's streets to compare with each other.
        for from_region in (False, True):
            chances = [
                softmax(_with_gain(own, score, gain)) for own, score, gain in zip(options, alone, gains, strict=True)
            ]
            for number, own in enumerate(options):
                for other in window(number, len(options)) if own.local else ():
                    if bool(options[other].local) == from_region and options[other] is not own:
                        rivals = np.argsort(-chances[number][own.local_part])[: MOST_PAIRED if from_region else None]
                        pair = _Pair(mentions, number, other)
                        gains[number][rivals] += self._support(
                            pair, [own.local[n] for n in rivals], options[other], chances[other]
                        )
        reweighed = []
        for own, score, by_itself, gain in zip(options, scores, alone, gains, strict=True):
            score = score.copy()
            score[own.local_part] = by_itself[own.local_part] + gain + score[-1] - own.scores[-1]
            reweighed.append(score)
        return reweighed

    def pinpoint(
        self, mentions: Sequence[Mention], places: list[Place | None], chosen: list[Local | None]
    ) -> list[Place | None]:
        return spots.pinpoint(mentions, places, chosen)

    def _alone(self, mention: Mention, own: Options, author: Author) -> np.ndarray:
        scores, cues = own.scores.copy(), mention.street
        for number, local in enumerate(own.local, own.local_part.start):
            if local.place.kind == "poi":
                scores[number] += min(cues.streetness, AT_A_SITE) * local.is_bare
            elif local.place.kind == "street":
                scores[number] += cues.streetness * local.is_bare
                if cues.house and len(own.local) > 1 and local.region.address(local.row, cues.house):
                    scores[number] += HAS_THE_HOUSE
            if author.geotag:
                km = _rough_km(local.place, point_at(*author.geotag))
                scores[number] += CLOSE_BY - math.log1p(2 * km) if km < 80 else ELSEWHERE
        return scores

    def _support(self, pair: "_Pair", rivals: list[Local], other: Options, chances: np.ndarray) -> np.ndarray:
        """The log of each rival's odds, averaged over what the other mention may be."""
        likely = [n for n in np.argsort(-chances[:-1])[:MOST_PAIRED].tolist() if chances[n] > NEGLIGIBLE]
        shapes = [other.local[n - other.local_part.start] if n >= other.local_part.start else None for n in likely]
        odds = [
            [self._tie(pair, rival, other.places[n], shape) for n, shape in zip(likely, shapes, strict=True)]
            for rival in rivals
        ]
        # A small doubt about a town must not undo what it says against a street.
        unknown = max(1 - chances[likely].sum(), 1e-3) ** 3
        return np.log(np.exp(odds).reshape(len(rivals), -1) @ chances[likely] + unknown)

    def _tie(self, pair: "_Pair", own: Local, other: Place, shape: Local | None) -> float:
        if other.kind in ("continent", "country", "region", "district"):
            is_unsure = getattr(own.place, other.kind, "") is None and km_between(own.place, other) < other.radius_km
            return CLOSE_BY if is_unsure or self._world.lies_in(own.place, other) else pair.elsewhere
        km = _rough_km(own.place, other)
        if km < 3:
            km = self._gaps[own, shape or other]
        elif other.kind in ("city", "neighborhood"):
            km += other.radius_km
        if other.kind in ("city", "neighborhood"):
            if km < 1.5 * other.radius_km + 1:
                return CLOSE_BY + 3 * math.exp(-((km / other.radius_km) ** 2) / 2)
            if km < 1.5 * other.radius_km + 4:
                return 0.0 if pair.is_container else CLOSE_BY / 2
            return pair.elsewhere if pair.is_container or km > 30 else pair.elsewhere / 3
        if pair.is_container and pair.is_in and own.place.kind == other.kind == "street":
            return pair.elsewhere  # "Main St in Dublin" is not about Dublin Road
        if km > BESIDE_KM and (own.place.kind, other.kind, pair.link) == ("poi", "street", Link.AT):
            return ANOTHER_BRANCH  # which the map lacks
        if km > 30:
            return pair.elsewhere * (shape is None and other.kind != "natural")
        if pair.link in (None, Link.LISTED) or own.place.id == other.id:
            return CLOSE_BY + 1.5 * math.exp(-km)
        if own.place.kind == other.kind == "street":
            return CLOSE_BY + (CROSSES if km <= TOUCHING_KM else 2 * math.exp(-km))
        return CLOSE_BY + 5 * math.exp(-km / 0.4)


class _Pair:
    """How the text ties a mention to another."""

    def __init__(self, mentions: Sequence[Mention], number: int, other: int) -> None:
        first, second = sorted((number, other))
        cues, container = mentions[second].street, mentions[number].container
        self.link = cues.link if cues.partner == first else None
        self.is_container, self.is_in = container == other, mentions[other].relation == "in"
        # Where the post says what it lies in, no other place counts against it. Nor does one that people come from.
        is_aside = container is not None or mentions[other].relation in ("from", "to", "toward", "towards")
        elsewhere = 0.0 if is_aside else ELSEWHERE if mentions[other].is_scene else ELSEWHERE / 2
        self.elsewhere = NOT_IN_ITS_CONTAINER if self.is_container else elsewhere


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


def _with_gain(own: Options, scores: np.ndarray, gain: np.ndarray) -> np.ndarray:
    scores = scores.copy()
    scores[own.local_part] += gain
    return scores


def _is_twin(place: Place, other: Place) -> bool:
    is_town = place.kind in ("city", "neighborhood") and other.kind == "city"
    return place.id == other.id or (
        is_town and km_between(place, other) < SAME_TOWN_KM and not place.id.startswith("user:")
    )


def _rough_km(one: Place, other: Place) -> float:
    """No more than the gap between them."""
    return max(km_between(one, other) - one.radius_km - other.radius_km, 0.0)


def _gap_km(pair: tuple[Local, Local | Place]) -> float:
    own, other = pair
    place = other.place if isinstance(other, Local) else other
    is_point = not isinstance(other, Local) or place.kind in ("city", "neighborhood")
    return gap_km(own.shape, shapely.Point(place.lon, place.lat) if is_point else other.shape)  # type: ignore[union-attr]
