"""The places in a box that have an article in the English Wikipedia, from DBpedia."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.gazetteer.readers.features import Feature, Point
from spacy_geosocial.gazetteer.services.boxes import Box, TooMuch, checked_point, cover, tiles
from spacy_geosocial.gazetteer.services.client import Client

# A full page splits the box, since Virtuoso refuses to page through more than 10,000 sorted rows.
PAGE = 5000
SPLITS = 10
# Virtuoso marks a reply that ran out of time or rows by these alone: its status is 200.
_CUT_MARKS = ("X-SQL-State", "X-SPARQL-Anytime", "X-SPARQL-MaxRows")
# Kinds and radii in km. The first class that a thing has decides.
_SORTS = {
    # The world gazetteer has countries and regions, and craters on the Moon have coordinates too.
    **dict.fromkeys(("Country", "AdministrativeRegion", "CelestialBody", "Crater")),
    "CityDistrict": ("neighborhood", 1.0),
    "Settlement": ("city", 2.0),
    **dict.fromkeys(("River", "MountainRange"), ("natural", 20.0)),
    **dict.fromkeys(("Island", "NaturalPlace", "ProtectedArea"), ("natural", 2.0)),
    **dict.fromkeys(("PopulatedPlace", "RailwayLine")),
    "Road": ("street", 5.0),
    **dict.fromkeys(("ArchitecturalStructure", "EducationalInstitution", "Place"), ("poi", 0.2)),
}
# Redirects are left out: many are no names of the place ("History of ..."), or name something else in it.
_QUERY = """PREFIX dbo: <http://dbpedia.org/ontology/>
PREFIX foaf: <http://xmlns.com/foaf/0.1/>
PREFIX geo: <http://www.w3.org/2003/01/geo/wgs84_pos#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
SELECT DISTINCT ?place ?lon ?lat ?class ?label ?name ?old ?population WHERE {{
?place geo:lat ?lat; geo:long ?lon .
FILTER(?lon >= {:.7f} && ?lat >= {:.7f} && ?lon <= {:.7f} && ?lat <= {:.7f})
{{ ?place a ?class FILTER(?class IN ({classes})) }}
UNION {{ ?place rdfs:label ?label FILTER(LANG(?label) = "en") }}
UNION {{ ?place foaf:name ?name }}
UNION {{ ?place dbo:alternativeName ?name }}
UNION {{ ?place dbo:formerName ?old }}
UNION {{ ?place dbo:populationTotal ?population }}
}} LIMIT {page}"""


def list_box(client: Client, url: str, box: Box) -> Iterator[Feature]:
    def ask(tile: Box) -> list[Feature]:
        query = _QUERY.format(*tile, classes=", ".join(f"dbo:{name}" for name in _SORTS), page=PAGE)
        params = {"query": query, "format": "application/sparql-results+json"}
        rows, features = client.get(url, params, _read, cut_marks=_CUT_MARKS)
        if rows >= PAGE:
            raise TooMuch("DBpedia has more than can be listed")
        return features

    return cover(tiles(box), ask, SPLITS, client.say)


def _read(path: Path) -> tuple[int, list[Feature]]:
    rows = json.loads(path.read_bytes())["results"]["bindings"]
    points: dict[str, set[Point]] = defaultdict(set)
    facts: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        values = {variable: term["value"] for variable, term in row.items()}
        place = values.pop("place")
        points[place].add(checked_point(values.pop("lon"), values.pop("lat")))
        for variable, value in values.items():
            facts[place][variable].add(value)
    features = (_feature(place, min(points[place]), facts[place]) for place in sorted(points))
    return len(rows), [feature for feature in features if feature]


def _feature(place: str, point: Point, facts: dict[str, set[str]]) -> Feature | None:
    classes = {name.removeprefix("http://dbpedia.org/ontology/") for name in facts["class"]}
    sort = next((sort for name, sort in _SORTS.items() if name in classes), None)
    labels = _names(facts["label"])
    if not (sort and labels):
        return None
    return Feature(
        f"dbpedia:{place.removeprefix('http://dbpedia.org/resource/')}",
        labels[0],
        sort[0],
        [point],
        other_names=[name for name in _names(facts["name"]) if name != labels[0]],
        old_names=_names(facts["old"]),
        population=max((int(text) for text in facts["population"] if text.isdecimal() and len(text) < 10), default=0),
        radius_km=sort[1],
    )


def _names(titles: set[str]) -> list[str]:
    """Without what Wikipedia adds to tell namesakes apart: "Linden, Ohio", "Broad Street (Columbus)"."""
    return sorted({re.split(r", | \(", title)[0].strip() for title in titles} - {""})
