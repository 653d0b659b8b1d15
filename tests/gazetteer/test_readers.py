import bz2
import csv
import gzip
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers import geojson
from spacy_geosocial.gazetteer.readers.features import GEONAMES_LICENCE, OSM_LICENCE, Address, Credit
from spacy_geosocial.gazetteer.readers.source import open_source

ANDORRA = Path(__file__).parents[3] / "shared/data/geonames/AD.txt"
HEADER = "name,lat,lon\n"
OSM_XML = b"""<?xml version="1.0"?><osm version="0.6"><node id="1" lat="5.5" lon="6.5">
<tag k="name" v="Elm Cafe"/><tag k="amenity" v="cafe"/></node></osm>"""


@pytest.fixture
def save(tmp_path):
    def save(content, name="sites.dat"):
        path = tmp_path / name
        if isinstance(content, dict | list):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def read(path, encoding=None):
    return list(open_source(path, encoding)[1])


def refusal(path):
    with pytest.raises(GeosocialError) as caught:
        read(path)
    message = str(caught.value)
    assert message.count(str(path)) == 1 and "\n" not in message
    return message.replace(str(path), "")


def dump_row(number, name, code, alternates="", population=0):
    cells = [number, name, name, alternates, 12.5, -3.25, *code.split("."), "ML", *[""] * 5, population, "", 9, "UTC"]
    return "\t".join(map(str, cells)) + "\t2020-01-02\n"


def feature(shape, coordinates, **properties):
    return {"type": "Feature", "geometry": {"type": shape, "coordinates": coordinates}, "properties": properties}


def collection(*features, **members):
    return {"type": "FeatureCollection", "features": features, **members}


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return path


@pytest.mark.parametrize(
    "content",
    [
        "Latitude (N);LONGITUDE;Name\r\n12,5;-3,25;Élan Hall\r\n;;\r\n",
        "Open sites, March\n\nSite Name\tY\tX\n\nÉlan  Hall \t12.5\t−3.25\n",
        "name,lat,lon\n#loc+name,#geo+lat,#geo+lon\nÉlan Hall,12.5 N,3.25°W\n",
        "name|lat|long\nÉlan Hall|12°30'00\"N|W 3° 15'\n",
        'name,GPS coordinates\nÉlan Hall,"(12.5, -3.25)"\n',
        'name,"location (lon, lat)"\nÉlan Hall,"-3.25,12.5"\n',
        f"{HEADER}Élan Hall\0,１２．５,-3.25\n",
        "WKT,name\nPOINT (-3.25 12.5),Élan Hall\n",
        "Contact name,Village,Facility name,lat,lng\nthe warden,Dowe,Élan Hall,12.5,-3.25\n",
        f"{HEADER}Élan Hall,12.5,-3.25\n".encode("utf-16"),
        f"{HEADER}Élan Hall,12.5,-3.25\n".encode("utf-8-sig"),
        feature("Point", [-3.25, 12.5, 80], NAME="Élan Hall", notes=None),
        collection(feature("Point", [-3.25, 12.5], title="Élan Hall"), crs={"properties": {"name": "EPSG:4326"}}),
        "\n\x1e" + json.dumps(feature("Point", [-3.25, 12.5], name="Élan Hall")) + "\n\n",
    ],
)
def test_a_place_is_the_same_however_it_is_saved(save, content):
    expected = read(save(f"{HEADER}Élan Hall,12.5,-3.25\n"))
    assert [(place.name, place.kind, place.points) for place in expected] == [("Élan Hall", "poi", [(-3.25, 12.5)])]
    assert read(save(content)) == expected


def test_optional_columns(save):
    path = save(
        "ID,Name,Type,Lat,Lon,Aliases,name_fr,Old name,Population,Radius (km),Address\n"
        '7.0,Oak Gym,Emergency shelter,1.5,2.5,"The Gym, OG",Gymnase,Elm Gym,"1,200",0.3,"14 Mill Rd, Dowe"\n'
        "8,Dowe,Villages,1.6,2.6,,,,N/A,,\n9,Dowe Hall,village hall,1.7,2.7\n10,North Camp,camp,1.8,2.8\n",
        "sites.csv",
    )
    credit, (gym, village, hall, camp) = open_source(path)
    assert credit == Credit("sites.csv")
    assert (gym.id, gym.population, gym.radius_km) == ("user:sites/7", 1200, 0.3)
    assert (gym.other_names, gym.old_names) == (["The Gym", "OG", "Gymnase", "Oak Gym Shelter"], ["Elm Gym"])
    assert (village.kind, village.radius_km, hall.kind, camp.other_names) == ("city", 1, "poi", [])


def test_the_name_column_tells_the_kind(save):
    assert read(save("Village,lat,lon\nDowe,1,2\n"))[0].kind == "city"
    assert read(save("Camp name,lat,lon\nDowe,1,2\n"))[0].other_names == ["Dowe Camp"]


def test_another_encoding_is_asked_for(save):
    path = save(f"{HEADER}Élan,1,2\n".encode("cp1252"))
    assert "--encoding" in refusal(path)
    assert read(path, "cp1252")[0].name == "Élan"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{HEADER}A,1,2\n\n,3,4\n", "line 4: it has no name"),
        ("village,lat,lon,name\nDowe,1,2,A\nDowe,3,4\n", "line 3: it has no name"),
        (f"{HEADER}A,,2\n", "line 2: it has no latitude"),
        (f"{HEADER}A,1\n", "line 2: it has no point"),
        (f"{HEADER}A,0,0.0\n", "0, 0"),
        (f"{HEADER}A,nan,2\n", "its point is nan"),
        (f"{HEADER}A,120,20\n", "swapped"),
        (f"{HEADER}A,3 W,12 N\n", "is not a longitude"),
        (f"{HEADER}A,-3 N,12\n", "is not a latitude"),
        (f"{HEADER}A,1,5,2,5\n", "line 2: it has more cells"),
        ("name,x,y\nA,500100,4400200\n", "WGS 84"),
        ("name;coordinates\nA;12,5\n", "is not a point"),
        ("name,wkt\nA,POINT (1)\n", "line 2: its geometry cannot be read"),
        ("name,wkt\nA," + "GEOMETRYCOLLECTION(" * 5000, "over the limit"),
        ('name,lat,lon,note\nA,1.25,2.25,"big\nB,3.25,4.25,door 6"\n,5,6,\n', "line 4: it has no name"),
        ("id,name,lat,lon\n1,A,1,2\n2,B,3,4\n1,A,5,6\n", "lines 2 and 4 are different places with one id"),
        ("name,east,north\nA,1,2\n", "no latitude and longitude columns"),
        ("what,lat,lon\nA,1,2\n", "no name column among 'what'"),
        (HEADER, "no named places"),
        (" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"\0\0\x27\x0a" + bytes(90), "shapefile"),
        ('<?xml version="1.0"?><kml/>', "KML"),
        (gzip.compress(HEADER.encode()), "unpack it"),
        (gzip.compress(OSM_XML)[:30], "cut off"),
        (collection(), "no named places"),
        ({"elements": []}, "no Feature"),
        (collection(feature("Point", [1, 2], name="A"), feature("Point", [3, 4])), "feature 2: it has no name"),
        (collection({"geometry": None, "properties": {"name": "A"}}), "feature 1: it has no point"),
        (collection(feature("LineString", [[1, 2]], name="A")), "feature 1: its geometry cannot be read"),
        (collection(feature("Polygon", [], name="A")), "empty"),
        (collection(crs={"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}), "3857"),
        (collection(exceededTransferLimit=True), "cut it off"),
        ('{\n"type": "FeatureCollection",\n"features": [', "line 3: it is cut off"),
        ('{"features": ' + "[" * 200_000, "nested too deeply"),
        (dump_row(1, "Dowe", "P.PPL") + dump_row(2, "Sarn", "P.PPL")[:-3], "line 2 is cut off"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_with_its_cause(save, content, cause):
    assert cause in refusal(save(content))


def test_what_is_no_source_is_refused(tmp_path):
    assert "folder" in refusal(tmp_path)
    assert "no such file" in refusal(tmp_path / "gone.csv")
    assert "Excel" in refusal(zipped(tmp_path / "a.csv", workbook_xml=""))
    assert "shapefile" in refusal(zipped(tmp_path / "b.zip", sites_shp=""))
    assert "unpack it" in refusal(zipped(tmp_path / "c.zip", sites_txt=HEADER))


def test_lines_and_areas(save):
    ring = [[1, 1], [2, 1], [2, 2], [1, 1]]
    first, second, river, area = read(
        save(
            collection(
                feature("MultiLineString", [ring[:2], ring[2:]], name="Mill Road", type="paved"),
                feature("LineString", ring, name="Sarn", type="river"),
                feature("MultiPolygon", [[ring]], name="Dowe", kind="town", aliases=["Dow", "Old Dowe, East"]),
            )
        )
    )
    assert first.id == second.id and (second.kind, second.is_line, second.points) == ("street", True, [(2, 2), (1, 1)])
    assert (river.kind, river.is_line) == ("natural", True)
    assert (area.kind, area.is_line, area.radius_km, area.other_names) == ("city", False, 0, ["Dow", "Old Dowe, East"])


def test_only_one_document_has_a_limit_of_size(save, monkeypatch):
    monkeypatch.setattr(geojson, "MAX_DOCUMENT_BYTES", 500)
    features = [feature("Point", [1, number], name="A") for number in range(20)]
    assert "a feature on each line" in refusal(save(collection(*features)))
    assert len(read(save("\n".join(map(json.dumps, features))))) == 20


def test_geojson_from_openstreetmap(save):
    road = feature("LineString", [[1, 2], [3, 4]], name="Mill Road", highway="primary", ref="A 9") | {"id": "way/5"}
    house = feature("Point", [1.5, 2.5], **{"@id": "node/6", "addr:street": "Mill Road", "addr:housenumber": "4"})
    own = feature("Point", [1.5, 2.5], name="Oak Gym", id=3)
    credit, (street, address, gym) = open_source(save(collection(road, house, own)))
    assert credit.licence == OSM_LICENCE
    assert (street.id, street.is_line, street.routes, gym.id) == ("osm:way/5", True, ["A 9"], "user:sites/3")
    assert address == Address("osm:node/6", "Mill Road", "4", (1.5, 2.5))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_openstreetmap_is_told_by_its_content(save, pack):
    credit, features = open_source(save(pack(OSM_XML)))
    assert (credit.licence, [place.name for place in features]) == (OSM_LICENCE, ["Elm Cafe"])


def test_geonames_as_text_and_as_downloaded(save, tmp_path):
    rows = [
        dump_row(1, "Dowe", "P.PPL", "DOW,Dowe,Dowe Town,do wei,Дове", 470_000),
        dump_row(2, "Dowe Field", "S.AIRP", "DOW"),
        *(dump_row(3, "Sarn", code) for code in ("P.PPLX", "R.ST", "H.STM", "A.ADM3")),
        *(dump_row(4, "Gone", code) for code in ("A.PCLI", "A.ADM1", "A.ADM2", "A.ADM3H", "P.PPLH", "U.SMU")),
        dump_row(5, "Sarn School (historical)", "S.SCH"),
    ]
    town, airport, *others = features = read(save("".join(rows)))
    assert (town.id, town.country, town.points) == ("geonames:1", "ML", [(-3.25, 12.5)])
    assert (town.other_names, round(town.radius_km), airport.other_names) == (["Dowe Town", "Дове"], 10, ["DOW"])
    assert [place.kind for place in others] == ["neighborhood", "street", "natural", "city"]
    archive = zipped(tmp_path / "ML.zip", readme_txt="Read me", ML_txt="".join(rows))
    assert (open_source(archive)[0], read(archive)) == (Credit("ML.zip", GEONAMES_LICENCE), features)
    assert "cut off" in refusal(save(archive.read_bytes()[:-30]))


@pytest.mark.skipif(not ANDORRA.exists(), reason="needs GeoNames' dump of Andorra")
def test_a_real_dump():
    features = read(ANDORRA)
    assert len(features) > 3000
    assert {place.kind for place in features} == {"city", "neighborhood", "street", "poi", "natural"}
    assert [place.kind for place in features if place.id == "geonames:3041563"] == ["city"]


NAMES = st.text("abÉд ,;\"'|", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    rows=st.lists(st.tuples(NAMES, st.floats(0.01, 90), st.floats(-180, 180)), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t|"),
)
def test_a_table_and_geojson_in_another_order_give_the_same_places(tmp_path_factory, rows, delimiter):
    folder = tmp_path_factory.mktemp("sites")
    with (folder / "sites.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("name", "lat", "lon"), *rows])
    features = [feature("Point", [lon, lat], name=name) for name, lat, lon in reversed(rows)]
    (folder / "sites.json").write_text(json.dumps(collection(*features)), encoding="utf-8")
    places = read(folder / "sites.csv")
    assert [(place.name, *place.points[0][::-1]) for place in places] == rows
    assert read(folder / "sites.json") == places[::-1]
