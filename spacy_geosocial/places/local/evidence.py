"""What the rest of a post says of each of a region's candidates. Scores are the ranker's log-odds."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.place import km_between, point_at
from spacy_geosocial.gazetteer.regions.geometry import TOUCHING_KM, gap_km
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.context import Author, Mention, window
from spacy_geosocial.places.ranker import Local, Options, softmax
from spacy_geosocial.places.street_cues import Link

MOST_READINGS = 25  # of another mention
NEGLIGIBLE = 0.002
BESIDE_KM = 0.8
FAR_KM = 30
HOLDS_ANOTHER = -8.0
AT_A_SITE = 3.0
HAS_THE_HOUSE = 4.0
# What another place adds, over what it adds to the chance that the mention is unlisted.
CLOSE_BY = 5.7  # as the ranker has learned for a neighbour within 25 km
CROSSES = 8.0
ELSEWHERE = -3.0
ANOTHER_SCENE = -8.5
ANOTHER_BRANCH = -8.0
NOT_IN_ITS_CONTAINER = -25.0
_TOWNS = ("city", "neighborhood")


class _Pair:
    """How the text ties a mention to another."""

    def __init__(self, mentions: Sequence[Mention], number: int, other: int) -> None:
        first, second = sorted((number, other))
        cues, container = mentions[second].street, mentions[number].container
        self.link = cues.link if cues.partner == first else None
        self.is_container, self.is_in = container == other, mentions[other].relation == "in"
        # Where the post says what it lies in, no other place counts against it. Nor does one that people come from.
        is_aside = container is not None or mentions[other].relation in ("from", "to", "toward", "towards")
        elsewhere = 0.0 if is_aside else ANOTHER_SCENE if mentions[other].is_scene else ELSEWHERE
        self.elsewhere = NOT_IN_ITS_CONTAINER if self.is_container else elsewhere


class LocalEvidence:
    def __init__(self) -> None:
        self._gaps = Memo(_gap_km, 50_000)

    def reweigh(
        self, mentions: Sequence[Mention], author: Author, options: list[Options], scores: list[np.ndarray]
    ) -> list[np.ndarray]:
        """`scores` have the ranker's evidence, which ends at 25 km. A region's places go by their shapes instead."""
        holders, scores = {mention.container for mention in mentions}, [score.copy() for score in scores]
        for number, (mention, own, score) in enumerate(zip(mentions, options, scores, strict=True)):
            cues = [_of_cues(local, mention, author, number in holders, len(own.local) > 1) for local in own.local]
            score[own.local_part] = own.scores[own.local_part] + cues + score[-1] - own.scores[-1]
        is_town = [
            not own.local or score[:-1].argmax() < own.local_part.start
            for own, score in zip(options, scores, strict=True)
        ]
        # Towns come first: a street that lies in another town says nothing for the one that crosses it here.
        for towns in (True, False):
            # A town whose own container is named is not in doubt.
            chances = [
                softmax(score * (1 if mention.container is None or not towns else 3))
                for mention, score in zip(mentions, scores, strict=True)
            ]
            for number, own in enumerate(options):
                for other in window(number, len(options)) if own.local else ():
                    if is_town[other] == towns and options[other] is not own:
                        pair = _Pair(mentions, number, other)
                        scores[number][own.local_part] += self._support(pair, own, options[other], chances[other])
        return scores

    def _support(self, pair: _Pair, own: Options, other: Options, chances: np.ndarray) -> np.ndarray:
        """The log of each candidate's odds, averaged over what the other mention may be."""
        likely = [n for n in np.argsort(-chances[:-1])[:MOST_READINGS].tolist() if chances[n] > NEGLIGIBLE]
        shapes = [other.local[n - other.local_part.start] if n >= other.local_part.start else None for n in likely]
        odds = [
            [self._tie(pair, local, other.places[n], shape) for n, shape in zip(likely, shapes, strict=True)]
            for local in own.local
        ]
        # A small doubt about a town must not undo what it says against a street.
        unknown = 1 - chances[likely].sum()
        return np.log(np.exp(odds).reshape(len(odds), -1) @ chances[likely] + (unknown if unknown > 0.3 else 1e-12))

    def _tie(self, pair: _Pair, own: Local, other: Place, shape: Local | None) -> float:
        if other.kind in ("continent", "country", "region", "district"):
            is_unsure = getattr(own.place, other.kind, "") is None and km_between(own.place, other) < other.radius_km
            return CLOSE_BY if is_unsure or world().lies_in(own.place, other) else pair.elsewhere
        km = _rough_km(own.place, other)
        km = self._gaps[own, shape or other] if km < 3 else km + other.radius_km * (other.kind in _TOWNS)
        if other.kind in _TOWNS:
            if km < 1.5 * other.radius_km + 1:
                return CLOSE_BY + 3 * math.exp(-((km / other.radius_km) ** 2) / 2)
            if km < 1.5 * other.radius_km + 4:
                return 0.0 if pair.is_container else CLOSE_BY / 2
            return pair.elsewhere if pair.is_container or km > FAR_KM else pair.elsewhere / 3
        kinds = own.place.kind, other.kind
        if pair.is_container and pair.is_in and kinds == ("street", "street"):
            return pair.elsewhere  # "Main St in Dublin" is not about Dublin Road
        if km > BESIDE_KM and kinds == ("poi", "street") and pair.link in (Link.AT, Link.ON):
            return ANOTHER_BRANCH  # which the map lacks
        if km > FAR_KM:
            return pair.elsewhere * (shape is None and other.kind != "natural")
        if pair.link in (None, Link.LISTED) or own.place.id == other.id:
            # A street in the post does not turn every town's name into an avenue.
            return CLOSE_BY * (pair.link is not None or not own.is_bare or own.place.kind != "street") + 1.5 * math.exp(
                -km
            )
        if kinds == ("street", "street"):
            return CLOSE_BY + (CROSSES if km <= TOUCHING_KM else 2 * math.exp(-km))
        return CLOSE_BY + 5 * math.exp(-km / 0.4)


def _of_cues(local: Local, mention: Mention, author: Author, holds_another: bool, has_rivals: bool) -> float:
    kind, cues, score = local.place.kind, mention.street, 0.0
    if holds_another and (kind == "poi" or (kind == "street" and local.is_bare)):
        score += HOLDS_ANOTHER  # "Hollis Deli, Hollis" is not at the station, nor "Columbus, Indiana" on the avenue
    if local.is_bare and kind in ("poi", "street"):
        score += cues.streetness if kind == "street" else min(cues.streetness, AT_A_SITE)
    if kind == "street" and cues.house and has_rivals and local.region.address(local.row, cues.house):
        score += HAS_THE_HOUSE
    if author.geotag:
        km = _rough_km(local.place, point_at(*author.geotag))
        score += CLOSE_BY - math.log1p(2 * km) if km < 80 else ANOTHER_SCENE / 2
    return score


def _rough_km(one: Place, other: Place) -> float:
    """No more than the gap between them."""
    return max(km_between(one, other) - one.radius_km - other.radius_km, 0.0)


def _gap_km(pair: tuple[Local, Local | Place]) -> float:
    own, other = pair
    if isinstance(other, Local) and other.place.kind not in _TOWNS:
        return gap_km(own.shape, other.shape)
    place = other.place if isinstance(other, Local) else other
    return gap_km(own.shape, shapely.Point(place.lon, place.lat))
