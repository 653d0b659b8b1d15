"""Online sources of places. Nothing here runs unless the user names a service."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import OSM_LICENCE, Address, Feature
from spacy_geosocial.gazetteer.services import dbpedia, overpass, photon
from spacy_geosocial.gazetteer.services.boxes import USE_AN_EXTRACT, Box, sides_km
from spacy_geosocial.gazetteer.services.client import Client


class Service(NamedTuple):
    name: str
    url: str
    licence: str
    most_km2: int
    list_box: Callable[[Client, str, Box], Iterator[Feature | Address]]

    def fetch(self, client: Client, url: str, box: Box) -> Iterator[Feature | Address]:
        """All that the service has in a box, or an error. A box that is too large is refused by the call itself."""
        width, height = sides_km(box)
        # A thin strip takes as many requests as a wider one.
        if (area := max(width, 1) * max(height, 1)) > self.most_km2:
            raise GeosocialError(
                f"the box covers {area:,.0f} km², and {self.name} is asked for {self.most_km2:,} at most; "
                + USE_AN_EXTRACT
            )
        return _each_once(self.list_box(client, url, box))


def _each_once(records: Iterator[Feature | Address]) -> Iterator[Feature | Address]:
    seen = set()
    for record in records:
        key = record.id, record.number if isinstance(record, Address) else None
        if key not in seen:
            seen.add(key)
            yield record


SERVICES = {
    "overpass": Service("Overpass", "https://overpass-api.de/api/interpreter", OSM_LICENCE, 2_500, overpass.list_box),
    "photon": Service("Photon", "https://photon.komoot.io/reverse", OSM_LICENCE, 25, photon.list_box),
    "dbpedia": Service("DBpedia", "https://dbpedia.org/sparql", "DBpedia, CC BY-SA 3.0", 100_000, dbpedia.list_box),
}
