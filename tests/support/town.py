"""An invented map, laid where Wichita is, with a second town to its north."""

from itertools import count
from xml.sax.saxutils import quoteattr

import pytest

import spacy_geosocial
from spacy_geosocial.cli import main

LON, LAT, BLOCK = -97.34, 37.69, 0.005


def at(east, north):
    """The latitude and longitude so many blocks from the middle."""
    return round(LAT + north * BLOCK, 6), round(LON + east * BLOCK, 6)


def way(name, *corners, highway="residential", **tags):
    return {"name": name, "highway": highway, **tags}, corners


def site(name, east, north, **tags):
    return {"name": name, **(tags or {"amenity": "community_centre"})}, [(east, north)]


def house(number, street, east, north):
    return {"addr:housenumber": number, "addr:street": street}, [(east, north)]


MAP = [
    way("North High Street", (0, 0), (0, 3), highway="primary"),
    way("North High Street", (0, 3), (0, 6), highway="primary"),
    way("South High Street", (0, -4), (0, 0), highway="primary"),
    way("East Main Street", (0, 0), (6, 0), highway="primary", ref="SR 6"),
    way("West Main Street", (-4, 0), (0, 0), highway="primary", ref="SR 6"),
    way("Fifth Avenue", (-4, 2), (6, 2)),
    way("Fifth Street", (5, -4), (5, -1)),
    way("Twenty-second Street", (4, 0), (4, 6)),
    way("Long Street", (-4, 4), (6, 4)),
    way("Denver Avenue", (-2, -4), (-2, 6), highway="secondary"),
    way("Quillamore Boulevard", (2, -4), (2, 6), old_name="Tannery Lane"),
    way("Anna Salai (Mount Road)", (-4, -2), (1, -2)),
    way("Osier Parkway (Southbound)", (-3, -4), (-3, 6)),
    way("Grace Court", (3, 5), (3.5, 5)),
    way(None, (7, -8), (7, 10), highway="motorway", ref="I 45"),
    way("Mill Road", (-4, -3), (-1, -3)),
    way("Mill Road", (-0.5, -3), (3, -3)),
    way("Mill Road", (-1, 71), (1, 71)),
    way("Sandrel Creek", (-4, 7), (6, 8), highway=None, waterway="stream"),
    site("Balalok Matric Higher Secondary School", 1, 1, amenity="school"),
    site("Wichita State University", 5, 5, amenity="university"),
    site("Saint Oda's Church", -1, 1, amenity="place_of_worship", **{"name:es": "Iglesia de Santa Oda"}),
    site("Verrin Memorial Stadium", -1, 5, leisure="stadium", loc_name="The Kettle"),
    site("Brewster Cannery (historical)", 3, -1),
    site("Tallowfield", -3.5, 3, place="neighbourhood"),
    site("Burgomat", 0.1, 5, amenity="fast_food"),
    site("Burgomat", 5, 0.1, amenity="fast_food"),
    site("Burgomat", 0, 71.2, amenity="fast_food"),
    site("My house", 1, 3, building="house"),
    site("Airport", 6, 6, building="yes"),
    site("Hope", 3, 3, amenity="cafe"),
    site("Norvale", 0, 71.5, place="town"),
    site("Maria", 5, 40, place="village"),
    site("Shelter A", 1, 5),
    site("Elm Chapel (Pets Allowed)", 1, 4),
    site("Camp 20", 2, 8, amenity="shelter"),
    site("Camp 20 (Extension)", 4, 8, amenity="shelter"),
    way("Briggate", (3, 2), (3, 2.5)),
    way("G.S.T. Road", (3, -2), (4, -2)),
    way("காமராஜர் சாலை", (3, -2.5), (4, -2.5)),
    way("Sixth Street", (6, -1), (6, 3)),
    house("1-3", "Long Street", 1, 4.05),
    house("125", "East Main Street", 1, 0.05),
]


def osm_xml(objects):
    numbers, nodes, ways = count(1), [], []
    for tags, corners in objects:
        written = "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in tags.items() if value)
        ids = [next(numbers) for _ in corners]
        for number, corner in zip(ids, corners, strict=True):
            lat, lon = at(*corner)
            nodes.append(f'<node id="{number}" lat="{lat}" lon="{lon}">{written * (len(ids) == 1)}</node>')
        if len(ids) > 1:
            references = "".join(f'<nd ref="{number}"/>' for number in ids)
            ways.append(f'<way id="{len(ways) + 1}">{references}{written}</way>')
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">', *nodes, *ways, "</osm>"])


@pytest.fixture(scope="session")
def grid():
    return at


@pytest.fixture(scope="session")
def town_map(tmp_path_factory):
    path = tmp_path_factory.mktemp("map") / "town.osm"
    path.write_text(osm_xml(MAP), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def town(town_map):
    assert main(["gazetteer", "build", str(town_map), "-o", str(town_map.with_suffix(".gaz")), "-q"]) == 0
    return town_map.with_suffix(".gaz")


@pytest.fixture(scope="session")
def overlaid():
    def load(*paths, model="fast"):
        return spacy_geosocial.load(model, config={"components.geo_resolver.gazetteers": list(map(str, paths))})

    return load


@pytest.fixture(scope="session")
def places(overlaid, town):
    """The mentions of a text, with the town laid over the world."""
    nlp = overlaid(town)

    def find(text):
        doc = nlp(text)
        return list(doc.spans["places"])

    return find
