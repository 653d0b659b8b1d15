"""`geosocial gazetteer build` and `search`."""

import gzip
import os
import random
import re
import subprocess
import sys

import osmium
import pytest

from spacy_geosocial.cli import main
from spacy_geosocial.gazetteer.regions.store import Region

SHELTERS = (
    "Name;Type;Lat;Lon\nRiverbend;shelter;37,7;-97,3\nCamp Bravo;camp;37,8;-97,2\nCamp Bravo;camp;37,8001;-97,2\n"
)


@pytest.fixture
def built(geosocial, tmp_path):
    def build(content, name="map.osm", *options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        assert geosocial("gazetteer", "build", tmp_path / name, "-o", tmp_path / "map.gaz", *options)[0] == 0
        return Region(tmp_path / "map.gaz")

    return build


@pytest.fixture
def search(capsys, town):
    def run(*arguments):
        assert main(["gazetteer", "search", str(town), *arguments]) == 0
        header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
        return [dict(zip(header, row, strict=True)) for row in rows]

    return run


def everything(region):
    return sorted(region.in_box(-180, -90, 180, 90))


def test_the_pieces_of_a_street_are_one_place_and_two_towns_have_two(town):
    region = Region(town)
    (north,) = region.find("North High Street")
    assert (north.id, north.kind, north.country, north.region) == ("osm:way/1", "street", "US", "Kansas")
    assert north.radius_km == pytest.approx(1.67, abs=0.01)
    assert [round(place.lat, 1) for place in region.find("Mill Rd")] == [37.7, 38.0]
    assert region.find("High St")[0].radius_km == pytest.approx(2.78, abs=0.01)


def test_it_keeps_each_kind(town):
    names = ("Fifth Avenue", "Verrin Stadium", "Tallowfield", "Sandrel Creek", "Norvale")
    assert [Region(town).find(name)[0].kind for name in names] == ["street", "poi", "neighborhood", "natural", "city"]


def test_the_form_and_order_of_an_extract_change_nothing(town, town_map, built, tmp_path):
    expected, text = everything(Region(town)), town_map.read_text(encoding="utf-8")
    with osmium.SimpleWriter(str(tmp_path / "copy.pbf")) as writer:
        for found in osmium.FileProcessor(town_map):
            writer.add(found)
    first, second, *objects, last = text.splitlines()
    random.Random(0).shuffle(objects)
    assert everything(built((tmp_path / "copy.pbf").read_bytes(), "no ending")) == expected
    assert everything(built(gzip.compress(text.encode()), "map.osm.gz")) == expected
    assert everything(built("\n".join([first, second, *objects, last]))) == expected


def test_an_editors_new_nodes_and_an_area_of_several_ways(built):
    nodes = "".join(f'<node id="{n}" lat="{50 + abs(n) / 100}" lon="{n % 2 / 100}"/>' for n in (-2, -1, 1, 2, 3))
    region = built(
        f'<osm version="0.6">{nodes}<way id="-5"><nd ref="-1"/><nd ref="-2"/><nd ref="404"/>'
        '<tag k="highway" v="residential"/><tag k="name" v="Drawn Lane"/></way>'
        '<way id="1"><nd ref="1"/><nd ref="2"/></way><way id="2"><nd ref="2"/><nd ref="3"/><nd ref="1"/></way>'
        '<relation id="9"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="outer"/>'
        '<tag k="type" v="multipolygon"/><tag k="natural" v="water"/><tag k="name" v="Teal Mere"/></relation></osm>'
    )
    assert [(place.id, place.lat) for place in everything(region)] == [
        ("osm:relation/9", 50.02),
        ("osm:way/-5", 50.015),
    ]


def test_a_users_places_stay_apart_and_are_found(built, overlaid, tmp_path):
    assert len(built(SHELTERS, "sites.csv").find("Camp Bravo")) == 2
    doc = overlaid(tmp_path / "map.gaz")("cots needed at riverbend shelter")
    assert [(span.text, span._.place.lat) for span in doc.spans["places"]] == [("riverbend shelter", 37.7)]


def test_the_street_decides_among_any_number_of_branches(built, overlaid, town, grid, tmp_path):
    rows = [f"Quickmart,{38.5 + number / 100},-97" for number in range(60)] + ["Quickmart,{},{}".format(*grid(0.1, 1))]
    built("\n".join(["name,lat,lon", *rows]), "shops.csv")
    doc = overlaid(town, tmp_path / "map.gaz")("Fire at the Quickmart on High St")
    assert doc.spans["places"][0]._.place.lat == grid(0.1, 1)[0]


def test_two_lists_of_one_name_are_refused(geosocial, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "sites.csv").write_text("id,name,lat,lon\n1,Alder Hall,40,-83\n")
    status, (line,) = geosocial("gazetteer", "build", *tmp_path.glob("*/*.csv"), "-o", tmp_path / "both.gaz")
    assert status == 1 and "rename one" in line


def test_a_street_across_the_180th_meridian_stays_there(built):
    line = '{"type": "LineString", "coordinates": [[179.99, -16.8], [179.999, -16.8], [-179.999, -16.8]]}'
    (street,) = everything(built(f'{{"type": "Feature", "properties": {{"name": "Reef Road"}}, "geometry": {line}}}'))
    assert street.lon > 179.9 and street.radius_km < 1


def test_a_box_keeps_only_its_part(built, town_map):
    region = built(town_map.read_bytes(), "map.osm", "--box", "-97.4,38,-97.3,38.1")
    assert sorted(place.name for place in everything(region)) == ["Burgomat", "Mill Road", "Norvale"]


def test_search_by_name_box_and_point(search, grid):
    assert [(row["name"], row["kind"]) for row in search("5th", "Ave")] == [("Fifth Avenue", "street")]
    assert [row["kind"] for row in search("Denver", "-n", "2")] == ["street", "city"]
    in_box = [row["name"] for row in search("--box", "-97.4,38.04,-97.33,38.06")]
    assert in_box == ["Norvale", "Mill Road", "Burgomat", "Newton"]
    nearest = search("--near", "{},{}".format(*grid(-2.1, 1)), "--kind", "street")
    assert [(row["name"], row["km"]) for row in nearest[:2]] == [("Denver Avenue", "0.044"), ("Osier Parkway", "0.396")]
    assert search("Qwelbrovia") == []


def test_search_prints_any_script_under_an_ascii_locale(town):
    command = [sys.executable, "-m", "spacy_geosocial", "gazetteer", "search", town, "--box", "-98,37,-97,38"]
    table = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Quillamore Boulevard" in table and rb"\u0b95" in table


def test_a_name_stays_text_in_the_table(built, capsys, tmp_path):
    built(
        '<osm version="0.6"><node id="1" lat="1" lon="1"><tag k="shop" v="a"/>'
        '<tag k="name" v="=Evil&#x9b;Mart"/></node></osm>'
    )
    assert main(["gazetteer", "search", str(tmp_path / "map.gaz"), "Evil Mart"]) == 0
    assert "\t'=Evil Mart\t" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "damaged OpenStreetMap"),
        (lambda content: content.replace(b'lat="37.69"', b'lat="north"'), "damaged OpenStreetMap"),
        (lambda _: b'<osm version="0.6"></osm>', "no named place"),
        (lambda _: b"", "empty"),
        (None, "no such file"),
    ],
)
def test_a_bad_source_leaves_the_old_file(geosocial, town, town_map, tmp_path, spoil, cause):
    source, output = tmp_path / "bad.osm", tmp_path / "old.gaz"
    if spoil:
        source.write_bytes(spoil(town_map.read_bytes()))
    output.write_bytes(town.read_bytes())
    status, (line,) = geosocial("gazetteer", "build", town_map, source, "-o", output)
    assert status == 1 and "bad.osm" in line and cause in line
    assert output.read_bytes() == town.read_bytes() and not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content.replace(b'"version": 1', b'"version": 2'), "newer format 2"),
        (lambda content: content[:-9], "cut short"),
        (lambda content: content[:-900] + bytes(byte ^ 1 for byte in content[-900:]), "damaged"),
        (lambda _: b"name,lat,lon", "not a file of spacy_geosocial"),
    ],
)
def test_a_bad_gazetteer_leaves_the_old_output(geosocial, town, root, tmp_path, spoil, cause):
    bad, output = tmp_path / "bad.gaz", tmp_path / "old.jsonl"
    bad.write_bytes(spoil(town.read_bytes()))
    output.write_text("old")
    status, (line,) = geosocial("annotate", root / "corpus/invented_posts.csv", "-o", output, "--gazetteer", bad)
    assert status == 1 and "bad.gaz" in line and cause in line and output.read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "give a file"),
        ("--box 1,2,3,4", "--service"),
        ("--service overpass", "needs --box"),
        ("--service overpass --box 1,2,3", "four numbers"),
        ("--service overpass --box 0,0,20,20", "extract"),
    ],
)
def test_nothing_is_fetched_on_a_doubtful_request(geosocial, tmp_path, arguments, cause):
    local = ["--url", "http://127.0.0.1:9"] * ("--service" in arguments)
    options = [*arguments.split(), *local, "--cache", tmp_path / "cache"]
    status, (line,) = geosocial("gazetteer", "build", *options, "-o", tmp_path / "new.gaz")
    assert status == 1 and re.search(cause, line) and not (tmp_path / "new.gaz").exists()
