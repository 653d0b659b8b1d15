"""The places that each of many short texts may mean, worked out for all of them at once. Odds are in tenfolds."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.place import KINDS, unit_vectors
from spacy_geosocial.gazetteer.store import PROMINENCE_STEPS
from spacy_geosocial.places.coordinates import typed_point
from spacy_geosocial.users.beliefs import Beliefs, pruned
from spacy_geosocial.users.prior import Prior
from spacy_geosocial.users.profiles.areas import anchors, spread
from spacy_geosocial.users.profiles.scanning import Names, scanner
from spacy_geosocial.users.towns import NO_TOWN, towns

AMONG_WORDS_ODDS = -2.5
IN_REGION_ODDS, IN_COUNTRY_ODDS = 3.0, 1.0  # "Hope, AR" is a town, and "Hope, USA" hardly
ELSEWHERE_ODDS = -1.0  # of a name before a region that has no such place
WRONG_SPACING_ODDS = -3.0
ALTERNATE_ODDS = -0.5
TOWN_ODDS = 1.0  # among namesakes: "New York" and "São Paulo" are more often the city than the state
MOST_LIFT_ODDS = 1.0  # what the collection can add to a name's being a place at all, or take from it
LEAST_ODDS = -0.5
COUNTRY_WEIGHT = 0.1  # beside another place in the same text
PARTS = 2000  # a namesake under one in this many is dropped
_CITY, _REGION, _COUNTRY = map(KINDS.index, ("city", "region", "country"))


class Readings:
    def __init__(self, texts: Sequence[str]) -> None:
        self._size, gazetteer = len(texts), world()
        names = scanner().names(texts)
        self._text_of, self._weights = names.text, names.weight
        first, last = (gazetteer.array("first_sense")[names.key + step].astype(int) for step in (0, 1))
        sizes = last - first
        name_of = np.repeat(np.arange(len(sizes)), sizes)
        senses = np.arange(sizes.sum()) + (last - np.cumsum(sizes))[name_of]
        rows = gazetteer.array("sense_row")[senses].astype(int)

        scores = gazetteer.array("sense_prominence")[senses] / PROMINENCE_STEPS
        scores += ALTERNATE_ODDS * (gazetteer.array("sense_role")[senses] == Role.ALTERNATE)
        cuts = names.cuts[name_of]
        scores += WRONG_SPACING_ODDS * (cuts & gazetteer.array("sense_cuts")[senses] != cuts)
        stands, has_town = self._join(names, name_of, rows), anchors(rows) != NO_TOWN
        # "West Coast" is too wide to be a home, and that is no reason to take a lesser namesake.
        widest = np.full(len(sizes), -np.inf)
        np.maximum.at(widest, name_of[stands & ~has_town], scores[stands & ~has_town])
        kept = stands & has_town & (scores >= widest[name_of])
        self._name_of, self._rows, self._scores = name_of[kept], rows[kept], scores[kept]
        self._points = _typed_points(texts)

    def _join(self, names: Names, name_of: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Which senses stand, once a name is held to lie in the one after it or, failing that, before it."""
        gazetteer, size = world(), len(self._text_of)
        kinds, countries = gazetteer.array("kind")[rows], gazetteer.array("country")[rows].astype(int)
        # A country goes by a number past the last row. A pair of a name and an area is one number.
        country_keys, stride = len(gazetteer) + countries, 2 * len(gazetteer)
        areas = np.sort((name_of * stride + np.where(kinds == _COUNTRY, country_keys, rows))[kinds < _CITY])
        areas = np.append(areas, size * stride + stride)

        def lies_in(step: int, keys: np.ndarray) -> np.ndarray:
            pairs = (name_of + step) * stride + keys
            return joins[name_of + max(step, 0)] & (keys >= 0) & (areas[np.searchsorted(areas, pairs)] == pairs)

        joins, odds = np.append(names.joins, False), np.zeros(len(rows))
        self._holder = np.full(size, -1)
        for step in (-1, 1):
            in_region = np.logical_or(*(lies_in(step, gazetteer.array(key)[rows]) for key in ("region", "district")))
            in_country = lies_in(step, country_keys) & (kinds != _COUNTRY)
            if step == 1:
                in_country |= (names.country[name_of] == countries) & (kinds != _COUNTRY)
            found = np.where(in_region, IN_REGION_ODDS, IN_COUNTRY_ODDS * in_country) / (1 if step == 1 else 2)
            is_held = np.bincount(name_of, found, size) > 0
            odds = np.where(is_held[name_of], found, odds)
            self._holder[is_held] = np.where(joins[max(step, 0) :][:size], np.arange(size) + step, -1)[is_held]
        best = np.zeros(size)
        np.maximum.at(best, name_of, odds)
        is_region = np.append(np.bincount(name_of, kinds == _REGION, size) > 0, False)
        apart = AMONG_WORDS_ODDS * ~names.is_alone + ELSEWHERE_ODDS * (joins & is_region)[1:]
        self._fits = names.fit + np.where(best > 0, best, apart)
        return odds == best[name_of]

    def beliefs(self, prior: Prior) -> Beliefs:
        return spread(self.places(prior), prior)

    def places(self, prior: Prior) -> csr_array:
        """A row for each text, and a column for each row of the gazetteer."""
        gazetteer, name_of, size = world(), self._name_of, len(self._text_of)
        kinds = gazetteer.array("kind")[self._rows]
        of_country, of_region = prior.lifts(anchors(self._rows), levels=2)
        lifts = np.log10(of_country * np.where(kinds == _COUNTRY, 1, of_region))
        weights = 10 ** (self._scores + lifts + TOWN_ODDS * (kinds == _CITY))
        within = weights / np.bincount(name_of, weights, size)[name_of]

        odds = np.full(size, -9.0)
        np.maximum.at(odds, name_of, self._scores + np.clip(lifts / 2, -MOST_LIFT_ODDS, MOST_LIFT_ODDS))
        odds += self._fits
        is_place = (odds > LEAST_ODDS) / (1 + 10**-odds)
        # The "AR" of "Conway, AR" is no second place, as far as Conway is believed.
        left = np.ones(size + 1)
        np.minimum.at(left, self._holder, 1 - is_place)
        claims = self._weights * is_place * left[:size]
        claims *= np.bincount(name_of, within * np.where(kinds == _COUNTRY, COUNTRY_WEIGHT, 1), size)
        claims *= np.bincount(name_of, within * 10 ** (lifts / 2), size)
        surest = np.zeros(self._size)
        np.maximum.at(surest, self._text_of, is_place)
        typed, typed_rows = self._points
        surest[typed] = 0
        claims *= (surest / (np.bincount(self._text_of, claims, self._size) + 1e-30))[self._text_of]

        chances = np.concatenate([within * claims[name_of], np.ones(len(typed))]).astype(np.float32)
        where = np.concatenate([self._text_of[name_of], typed]), np.concatenate([self._rows, typed_rows])
        return pruned(csr_array((chances, where), shape=(self._size, len(gazetteer))), PARTS)


def _typed_points(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The texts that hold coordinates, and the gazetteer's rows of their towns."""
    found = [(number, *point[:2]) for number, point in enumerate(map(typed_point, texts)) if point]
    numbers, lat, lon = np.array(found).reshape(-1, 3).T
    places = towns().at(unit_vectors(lat, lon))
    return numbers[places != NO_TOWN].astype(int), towns().rows[places[places != NO_TOWN]]
