"""Where the users of a collection live on the whole, which decides among namesakes and within an area."""

from functools import cache, cached_property

import numpy as np
from scipy.spatial import KDTree

from spacy_geosocial.gazetteer.place import EARTH_RADIUS_KM
from spacy_geosocial.users.towns import towns
from spacy_geosocial.users.user import NEAR_KM

STRENGTH = 20  # the users at which what is seen in an area counts as much as its population


@cache
def _levels() -> list[tuple[np.ndarray, np.ndarray, int]]:
    """For countries, regions, patches and towns: each town's group, its share of the people above, and how many."""
    world = towns()
    levels, above = [], np.full(len(world), world.population.sum())
    for group in (world.country, world.region_group, world.lead, np.arange(len(world))):
        people = np.bincount(group, world.population)[group]
        levels.append((group, people / above, int(group.max()) + 1))
        above = people
    return levels


class Prior:
    """The world's population, drawn at each level towards the users that are seen in `places`."""

    def __init__(self, places: np.ndarray, users: np.ndarray) -> None:
        self._total = float(users.sum())
        self._seen = [np.bincount(group[places], users, size) for group, _, size in _levels()]
        seen = np.unique(places)
        self._in_towns = np.bincount(towns().lead[seen], np.maximum(self._seen[-1][seen] - 1, 0), len(towns()))

    def lifts(self, places: np.ndarray, levels: int = 4) -> list[np.ndarray]:
        """For each level, how many times more users than people the part that holds each town has."""
        lifts, above = [], np.full(len(places), max(self._total - 1, 0))
        for (group, share, _), seen in zip(_levels()[:levels], self._seen, strict=False):
            # Less one, so that a user's own guess does not vouch for itself.
            own = np.maximum(seen[group[places]] - 1, 0)
            lifts.append((own / share[places] + STRENGTH) / (above + STRENGTH))
            above = own
        return lifts

    def of(self, places: np.ndarray) -> np.ndarray:
        """In proportion to the chance of each town."""
        return towns().population[places] * np.prod(self.lifts(places), axis=0)

    def of_patches(self, leads: np.ndarray) -> np.ndarray:
        """The sum of `of` over the patch of each of these leading towns."""
        within = (self._in_towns[leads] + STRENGTH) / (np.maximum(self._seen[2][leads] - 1, 0) + STRENGTH)
        return towns().patch_population[leads] * np.prod(self.lifts(leads, levels=3), axis=0) * within

    @cached_property
    def _patches(self) -> tuple[KDTree, np.ndarray]:
        chances = self.of_patches(leads := towns().leads)
        return KDTree(towns().points[leads], balanced_tree=False), chances / chances.sum()

    def near(self, places: np.ndarray) -> np.ndarray:
        """The chance that a user lives within NEAR_KM of the patch of each town."""
        world, leads = towns(), towns().lead[places]
        if len(new := np.unique(leads[np.isnan(self._near[leads])])):
            (tree, chances), reach = self._patches, NEAR_KM / EARTH_RADIUS_KM
            pairs = KDTree(world.points[new]).sparse_distance_matrix(tree, reach, output_type="ndarray")
            self._near[new] = np.bincount(pairs["i"], chances[pairs["j"]], len(new))
        return self._near[leads]

    @cached_property
    def _near(self) -> np.ndarray:
        return np.full(len(towns()), np.nan, np.float32)
