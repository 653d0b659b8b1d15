"""Map cells that adapt to the known homes: small where many live, and large where few do."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans

from spacy_geosocial.users.beliefs import Beliefs, beliefs_of, pruned, shares
from spacy_geosocial.users.towns import towns

MOST_CELLS = 96
PARTS = 300


class Cells:
    """By k-means on the sphere, which has no edge at the date line. By default there are √homes cells."""

    def __init__(self, homes: np.ndarray, cells: int | None, random_state: int | None) -> None:
        world = towns()
        leads, which, counts = np.unique(world.lead[homes], return_inverse=True, return_counts=True)
        self.size = min(cells or min(int(np.ceil(np.sqrt(len(homes)))) + 1, MOST_CELLS), len(leads))
        self._clusters = clusters = KMeans(self.size, n_init=1, random_state=random_state)
        self.of_home = clusters.fit_predict(world.points[leads].astype(float), sample_weight=counts)[which]
        # A patch's homes go to the town that has most of them.
        places, users = np.unique(homes, return_counts=True)
        commonest = places[np.lexsort((-users, world.lead[places]))]
        commonest = commonest[np.searchsorted(world.lead[commonest], leads)]
        self._towns = shares(beliefs_of(self.of_home, commonest[which], np.ones(len(homes)), self.size))

    def of_towns(self, places: np.ndarray) -> np.ndarray:
        return self._clusters.predict(towns().points[towns().lead[places]].astype(float))

    def beliefs(self, chances: np.ndarray) -> Beliefs:
        """From a row of chances over the cells for each user."""
        likely = pruned(csr_array(chances.astype(np.float32)), PARTS)
        return pruned(csr_array(likely @ self._towns), PARTS)
