"""The services, against a local server. Its replies are invented, except where real ones are replayed."""

import io
import json
import os
import random
import re
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

from spacy_geosocial import GeosocialError, __version__
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.readers.features import Address
from spacy_geosocial.gazetteer.regions.store import Region
from spacy_geosocial.gazetteer.services import SERVICES, boxes, dbpedia
from spacy_geosocial.gazetteer.services.client import Client
from spacy_geosocial.gazetteer.services.geonames import download_country

BOX = (10.0, 50.0, 10.02, 50.02)
TWO_TILES = (10.0, 50.0, 10.1, 50.02)
DATE_LINE = (179.99, -17.0, -179.99, -16.98)
EMPTY = {"elements": []}
TIMED_OUT = {"elements": [], "remark": 'runtime error: Query timed out in "query" at line 1 after 91 seconds.'}


class Reply(NamedTuple):
    body: object = b""
    status: int = 200
    headers: tuple = ()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.asked.append(SimpleNamespace(path=address.path, query=query, headers=self.headers))
        reply = self.server.answer(query)
        if reply is None:
            self.rfile.read()  # silent until the client hangs up
            return
        body, status, headers = reply if isinstance(reply, Reply) else Reply(reply)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, cache):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.cache = f"http://127.0.0.1:{self.server_port}/maps", cache
        self.asked, self.waits, self.said = [], [], []

    def replies(self, *replies):
        """In turn, and the last one from then on."""
        waiting = list(replies)
        self.answer = lambda query: waiting.pop(0) if waiting[1:] else waiting[0]

    def client(self, **options):
        return Client(self.cache, self.said.append, sleep=self.waits.append, **options)

    def fetch(self, service, box=BOX, **options):
        return list(SERVICES[service].fetch(self.client(**options), self.url, box))

    def kept(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server(tmp_path / "cache") as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def real(root):
    folder = root.parent / "shared/data"
    if not (folder / "overpass-replies").is_dir():
        pytest.skip("the real replies are absent")
    return lambda name: next(folder.glob(f"*-replies/{name}")).read_bytes()


def scattered(number, box):
    west, south, east, north = box
    chance, width = random.Random(7), (east - west) % 360
    return [((west + chance.random() * width + 180) % 360 - 180, chance.uniform(south, north)) for _ in range(number)]


def cafe(number, lon=10.01, lat=50.01):
    return {"type": "node", "id": number, "lon": lon, "lat": lat, "tags": {"amenity": "cafe", "name": f"Cafe {number}"}}


def overpass_of(points, most=1000):
    def answer(query):
        south, west, north, east = map(float, re.search(r"\]\((.+?)\);", query["data"])[1].split(","))
        found = [cafe(n, x, y) for n, (x, y) in enumerate(points) if west <= x <= east and south <= y <= north]
        return TIMED_OUT | {"elements": found[:most]} if len(found) > most else {"elements": found}

    return answer


def hit(number, point, **properties):
    about = {"osm_type": "W", "osm_id": number, "osm_key": "highway", "osm_value": "residential", "name": "Elm Row"}
    return {"geometry": {"type": "Point", "coordinates": point}, "properties": about | properties}


def photon_of(hits, limit=50):
    def answer(query):
        def km(hit):
            return distance_km(float(query["lat"]), float(query["lon"]), *hit["geometry"]["coordinates"][::-1])

        page = sorted((hit for hit in hits if km(hit) <= float(query["radius"])), key=km)
        page = page[: min(limit, int(query["limit"]))]
        if query.get("dedupe") != "0":
            page = list({hit["properties"].get("name"): hit for hit in page}.values())
        return {"features": page}

    return answer


def article(title, point, classes, **facts):
    common = {"place": f"http://dbpedia.org/resource/{title.replace(' ', '_')}", "lon": point[0], "lat": point[1]}
    rows = [{"label": title}, *({"class": f"http://dbpedia.org/ontology/{name}"} for name in classes.split())]
    rows += [{name: value} for name, value in facts.items()]
    return [{name: {"value": str(value)} for name, value in (common | row).items()} for row in rows]


def dbpedia_of(rows):
    def answer(query):
        west, south, east, north = map(float, re.findall(r"[<>]= ([-\d.]+)", query["query"]))
        found = [
            r for r in rows if west <= float(r["lon"]["value"]) <= east and south <= float(r["lat"]["value"]) <= north
        ]
        return {"results": {"bindings": found[: int(query["query"].split()[-1])]}}

    return answer


def zipped(name):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, "1\tElmfield\n")
    return packed.getvalue()


def test_requests_name_the_program_and_are_spaced(server):
    server.replies(EMPTY)
    assert server.fetch("overpass", TWO_TILES) == []
    assert [request.headers["User-Agent"].split()[0] for request in server.asked] == [
        f"spacy-geosocial/{__version__}"
    ] * 2
    assert server.waits == [1]
    assert server.said == ["fetched 50% of the box"]


def test_a_busy_server_is_given_the_time_that_it_asks_for(server):
    busy = [Reply(status=429, headers={"Retry-After": wait}) for wait in ("70", "soon")]
    server.replies(*busy, Reply(status=504), {"elements": [cafe(1)]})
    assert [feature.name for feature in server.fetch("overpass")] == ["Cafe 1"]
    assert server.waits == [70, 30, 60]
    assert "HTTP 429" in server.said[0]


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (Reply(status=503), "stays busy", 5),
        (Reply(status=429, headers={"Retry-After": "3600"}), "60 minutes", 1),
        (Reply(status=403), "refuses", 1),
        (Reply(status=404), "HTTP 404", 1),
        (Reply(EMPTY, 206), "HTTP 206", 1),
        (Reply(EMPTY, headers={"Content-Length": 999}), "no whole reply", 1),
        (b'{"elements": [', "cut off", 1),
        (b"<html>Log in to the Wi-Fi</html>", "not what was asked for", 1),
        (b"", "cut off", 1),
        ({"message": "no"}, "not what was asked for", 1),
        ([], "not what was asked for", 1),
        (b" " * 2000, "over 0.001 MB", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_an_error_and_is_not_kept(server, service, reply, message, requests):
    server.replies(reply)
    server.url += "?key=hush"
    with pytest.raises(GeosocialError, match=message) as error:
        server.fetch(service, most_reply_mb=0.001)
    assert not re.search("\n|hush", str(error.value))
    assert (len(server.asked), server.kept()) == (requests, [])


def test_a_silent_server_is_an_error(server):
    server.replies(None)
    with pytest.raises(GeosocialError, match="Timeout"):
        server.fetch("overpass", timeout_s=0.05)


def test_a_bad_address_or_cache_is_named(server):
    server.cache.touch()
    with pytest.raises(GeosocialError, match="cannot write to the cache"):
        server.fetch("overpass")
    server.url = server.url.removeprefix("http://")
    with pytest.raises(GeosocialError, match="begins with https://"):
        server.fetch("overpass")


def test_a_failed_run_resumes(server):
    server.replies({"elements": [cafe(1)]}, b"{", {"elements": [cafe(2)]})
    with pytest.raises(GeosocialError):
        server.fetch("overpass", TWO_TILES)
    assert [feature.name for feature in server.fetch("overpass", TWO_TILES)] == ["Cafe 1", "Cafe 2"]
    assert len(server.asked) == 3


def test_a_run_stops_at_its_share_and_the_next_goes_on(server):
    server.replies({"elements": [cafe(1)]}, {"elements": [cafe(2)]})
    with pytest.raises(GeosocialError, match="tomorrow"):
        server.fetch("overpass", TWO_TILES, most_total_mb=1e-5)
    assert len(server.fetch("overpass", TWO_TILES, most_total_mb=1e-5)) == 2


def test_an_old_or_damaged_reply_is_fetched_again_and_other_files_stay(server):
    server.replies(*({"elements": [cafe(number)]} for number in (1, 2, 3)))
    server.fetch("overpass")
    server.kept()[0].write_text("{")
    assert server.fetch("overpass")[0].name == "Cafe 2"
    (notes := server.cache / "notes.json").touch()
    for path in server.kept():
        os.utime(path, (time.time() - 8 * 24 * 3600,) * 2)
    server.client()
    assert server.kept() == [notes]
    assert server.fetch("overpass")[0].name == "Cafe 3"


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("box", [(0, 40, 10, 50), (10.1, 50, 10, 50.5)])
def test_a_large_box_is_refused_at_once(server, service, box):
    with pytest.raises(GeosocialError, match=r"km².*extract"):
        SERVICES[service].fetch(server.client(), server.url, box)
    assert not server.asked


def test_overpass_gives_courses_corners_and_addresses_once(server):
    course = [(10.0, 50.0), (10.04, 50.01), (10.1, 50.01)]
    street = {"type": "way", "id": 1, "tags": {"highway": "primary", "name": "Elm Row", "ref": "B 9"}}
    park = {"type": "relation", "id": 1, "tags": {"leisure": "park", "name": "Elm Park"}}
    elements = [
        street | {"geometry": [{"lon": lon, "lat": lat} for lon, lat in course]},
        street | {"id": 2, "nodes": [5, 6]},
        street | {"id": 3, "nodes": [8, 9], "center": {"lon": 10.0, "lat": 50.0}},
        park | {"bounds": {"minlon": 10.0, "minlat": 50.0, "maxlon": 10.1, "maxlat": 50.01}},
        cafe(5) | {"tags": {"addr:street": "Elm Row", "addr:housenumber": "4;6"}},
        {"type": "node", "id": 6, "lon": 10.02, "lat": 50.0},
    ]
    server.replies({"elements": elements})
    *features, four, six = server.fetch("overpass", TWO_TILES)
    assert [(feature.id, feature.points, feature.is_line) for feature in features] == [
        ("osm:way/1", course, True),
        ("osm:way/2", [(10.01, 50.01), (10.02, 50.0)], True),
        ("osm:way/3", [(10.0, 50.0)], False),
        ("osm:relation/1", [(10.0, 50.0), (10.1, 50.01)], False),
    ]
    assert features[0].routes == ["B 9"]
    assert [four, six] == [Address("osm:node/5", "Elm Row", number, (10.01, 50.01)) for number in "46"]


@pytest.mark.parametrize("box", [TWO_TILES, DATE_LINE])
def test_overpass_tiles_that_time_out_are_split_and_not_asked_for_again(server, box):
    server.answer = overpass_of(scattered(60, box), most=20)
    features = server.fetch("overpass", box)
    assert sorted(feature.id for feature in features) == sorted(f"osm:node/{number}" for number in range(60))
    assert len(server.asked) == 10
    assert server.fetch("overpass", box) == features
    assert len(server.asked) == 10


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (TIMED_OUT, "out of time", 3),
        ({"elements": [cafe(1)], "remark": "runtime error: no\ndatabase"}, r"no\\ndatabase", 1),
        ({"elements": [cafe(1, lat=95)]}, "not what was asked for", 1),
        ({"elements": [{"type": "way", "id": 1, "nodes": [2, 3]}]}, "cut off", 1),
    ],
)
def test_overpass_failing_with_status_200_is_an_error(server, reply, message, requests):
    server.replies(reply)
    with pytest.raises(GeosocialError, match=message):
        server.fetch("overpass")
    assert (len(server.asked), server.kept()) == (requests, [])


@pytest.mark.parametrize(("box", "limit"), [(BOX, 50), (BOX, 20), (DATE_LINE, 50)])
def test_photon_lists_all_in_the_box_whatever_its_limit(server, box, limit):
    points = [*scattered(120, box), (box[0] - 0.001, box[1] + 0.01)]
    server.answer = photon_of([hit(number, point) for number, point in enumerate(points)], limit)
    assert sorted(feature.id for feature in server.fetch("photon", box)) == sorted(f"osm:way/{n}" for n in range(120))


def test_photon_gives_a_street_a_radius_and_no_course(server):
    point = (10.01, 50.01)
    hits = [
        hit(1, point, extent=[10.01, 50.02, 10.01, 50.005], countrycode="DE"),
        hit(2, point, osm_key="amenity", osm_value="cafe", name="Elm Cafe", street="Elm Row", housenumber="4"),
        hit(3, point, osm_key="boundary", osm_value="administrative", name="Elmside", type="district"),
        hit(None, point, osm_type=None, osm_key="place", osm_value="postcode", name="12345"),
        hit(4, (11, 50)),
    ]
    server.answer = photon_of(hits)
    street, address, shop, ward = server.fetch("photon")
    assert (street.kind, street.points, street.is_line, street.country) == ("street", [point], False, "DE")
    assert street.radius_km == pytest.approx(1.11, abs=0.01)
    assert address == Address("osm:way/2", "Elm Row", "4", point)
    assert (shop.name, ward.kind) == ("Elm Cafe", "neighborhood")


def test_photon_with_more_than_a_page_on_one_spot_is_an_error(server, monkeypatch):
    server.answer = photon_of([hit(number, (10.003, 50.007)) for number in range(51)])
    with pytest.raises(GeosocialError, match=r"50 results at a time.*50\.0070, 10\.0030.*extract"):
        server.fetch("photon")
    monkeypatch.setattr(boxes, "MOST_REQUESTS", 10)
    with pytest.raises(GeosocialError, match="more than 10 requests"):
        server.fetch("photon")


def test_dbpedia_gives_places_only(server):
    point = (10.01, 50.01)
    rows = [
        *article(
            "Elmfield, Hesse", point, "Place PopulatedPlace Settlement", name="Elmfeld", old="Ulm", population=900
        ),
        *article("Oak Hall (Elmfield, Hesse)", point, "ArchitecturalStructure"),
        *article("Battle of Elmfield", point, ""),
        *article("Elm County", point, "Place PopulatedPlace AdministrativeRegion"),
        *article("Elm (crater)", point, "Place NaturalPlace Crater"),
    ]
    server.answer = dbpedia_of(rows)
    town, hall = server.fetch("dbpedia")
    assert town[:4] == ("dbpedia:Elmfield,_Hesse", "Elmfield", "city", [point])
    assert (town.other_names, town.old_names, town.population) == (["Elmfeld"], ["Ulm"], 900)
    assert (hall.name, hall.kind) == ("Oak Hall", "poi")


@pytest.mark.parametrize("box", [BOX, DATE_LINE])
def test_dbpedia_lists_more_than_a_page(server, box, monkeypatch):
    monkeypatch.setattr(dbpedia, "PAGE", 25)
    articles = (article(f"Hall {n}", point, "Place", name=f"H{n}") for n, point in enumerate(scattered(40, box)))
    server.answer = dbpedia_of([row for rows in articles for row in rows])
    found = sorted((feature.name, feature.other_names) for feature in server.fetch("dbpedia", box))
    assert found == sorted((f"Hall {n}", [f"H{n}"]) for n in range(40))


@pytest.mark.parametrize("headers", [{"X-SQL-State": "S1TAT"}, {"X-SPARQL-MaxRows": "2"}])
def test_a_partial_reply_of_dbpedia_is_an_error(server, headers):
    server.replies(Reply({"results": {"bindings": article("Oak Hall", (10, 50), "Place")}}, headers=headers))
    with pytest.raises(GeosocialError, match="only part"):
        server.fetch("dbpedia")
    assert not server.kept()


@pytest.mark.parametrize(("typed", "code"), [("NP", "NP"), (" np", "NP"), ("nepal", "NP"), ("UK", "GB")])
def test_a_country_is_downloaded_once(server, typed, code):
    server.replies(dump := zipped(f"{code}.txt"))
    path = download_country(server.client(), typed, server.url + "/")
    assert (path.name, path.read_bytes()) == (f"{code}.zip", dump)
    assert download_country(server.client(), code, server.url) == path
    assert [request.path for request in server.asked] == [f"/maps/{code}.zip"]


@pytest.mark.parametrize(("typed", "message"), [("ZZ", "no country"), ("", "no country"), ("Congo", "CD or CG")])
def test_an_unknown_country_is_not_asked_for(server, typed, message):
    with pytest.raises(GeosocialError, match=message):
        download_country(server.client(), typed, server.url)
    assert not server.asked


@pytest.mark.parametrize(
    "body",
    [zipped("NP.txt")[:-30], zipped("NP.txt").replace(b"Elm", b"Oak"), zipped("IN.txt"), b"<html>"],
    ids=["cut", "damaged", "another", "page"],
)
def test_a_bad_dump_is_an_error_and_is_not_kept(server, body):
    server.replies(body)
    with pytest.raises(GeosocialError, match="cut off or not what was asked for"):
        download_country(server.client(), "NP", server.url)
    assert not server.kept()


@pytest.mark.parametrize(("name", "most_points"), [("node-01", 1), ("way-03", 5), ("relation-03", 1), ("area-01", 0)])
def test_real_overpass_shapes(server, real, name, most_points):
    server.replies(real(f"{name}.json"))
    assert server.fetch("overpass") == []  # none of them is a named place with a position
    server.kept()[0].unlink()
    server.replies({"elements": [e | {"tags": cafe(1)["tags"]} for e in json.loads(real(f"{name}.json"))["elements"]]})
    assert max((len(feature.points) for feature in server.fetch("overpass")), default=0) == most_points


@pytest.mark.parametrize(
    ("service", "name", "message"),
    [
        ("overpass", "remark-runtime-error-01.json", "out of time"),
        ("photon", "nominatim_over_limit", "not what was asked for"),
        ("photon", "nominatim_madison_square_garden", "not what was asked for"),
        ("photon", "nominatim_no_results", "not what was asked for"),
    ],
)
def test_real_failures(server, real, service, name, message):
    server.replies(real(name))
    with pytest.raises(GeosocialError, match=message):
        server.fetch(service)
    assert not server.kept()


@pytest.mark.parametrize(
    ("name", "kinds"),
    [("photon_madison_square_garden", ["address", "poi"]), ("photon_reverse", ["address"]), ("photon_no_results", [])],
)
def test_real_photon_replies(server, real, name, kinds):
    server.replies({"features": [hit(number, (-74, 41)) for number in range(50)]}, real(name))
    records = server.fetch("photon", (-74.0, 40.74, -73.98, 40.76))
    assert [getattr(record, "kind", "address") for record in records] == kinds


def test_the_command_builds_from_a_service_or_leaves_the_old_file(server, geosocial, tmp_path):
    course = [{"lon": 10.001, "lat": 50.001}, {"lon": 10.003, "lat": 50.001}]
    street = {"type": "way", "id": 7, "tags": {"highway": "primary", "name": "Elm Row"}, "geometry": course}
    output, box = tmp_path / "town.gaz", ",".join(map(str, BOX))
    command = ["gazetteer", "build", "--service", "overpass", "--box", box, "--url", server.url, "-o", output]
    server.replies({"elements": [street]})
    assert geosocial(*command, "--cache", tmp_path / "first")[0] == 0
    assert [(place.id, place.lon) for place in Region(output).find("Elm Row")] == [("osm:way/7", 10.002)]
    before = output.read_bytes()
    server.replies(Reply(json.dumps({"elements": [street]}).encode()[:-9]))
    assert geosocial(*command, "--cache", tmp_path / "first")[0] == 0 and len(server.asked) == 1
    server.replies(Reply(b"", 403))
    assert geosocial(*command, "--cache", tmp_path / "second")[0] == 1 and output.read_bytes() == before


def test_the_command_builds_from_a_countrys_dump(server, geosocial, tmp_path):
    row = ["7", "Qwelbro", "Qwelbro", "", "42.5", "1.5", "P", "PPL", "AD", *[""] * 5, "90", "", "", "", "2020-01-01"]
    with zipfile.ZipFile(dump := io.BytesIO(), "w") as archive:
        archive.writestr("AD.txt", "\t".join(row) + "\n")
    server.replies(dump.getvalue())
    options = ["--url", server.url, "--cache", server.cache, "-o", tmp_path / "ad.gaz"]
    assert geosocial("gazetteer", "build", "--country", "ad", *options)[0] == 0
    assert [(place.id, place.country) for place in Region(tmp_path / "ad.gaz").find("Qwelbro")] == [
        ("geonames:7", "AD")
    ]
