import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.gazetteer import Gazetteer, world
from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.writer import Entry, write_gazetteer


def first(name):
    return world().find(name)[0]


@pytest.mark.parametrize(
    ("written", "name", "kind", "country"),
    [
        ("africa", "Africa", "continent", None),
        ("Middle East", "Middle East", "continent", None),
        ("NAMIBIA", "Namibia", "country", "NA"),
        ("Côte d’Ivoire", "Ivory Coast", "country", "CI"),
        ("U.K.", "United Kingdom", "country", "GB"),
        ("Alta.", "Alberta", "region", "CA"),
        ("NSW", "New South Wales", "region", "AU"),
        ("Harris County", "Harris County", "district", "US"),
        ("sao paulo", "São Paulo", "city", "BR"),
        ("wroclaw", "Wrocław", "city", "PL"),
        ("Ft Lauderdale", "Fort Lauderdale", "city", "US"),
        ("Philly", "Philadelphia", "city", "US"),
        ("YYC", "Calgary", "city", "CA"),
        ("Москва", "Moscow", "city", "RU"),
        ("Lake Victoria", "Lake Victoria", "natural", None),
        ("Mekong River", "Mekong River", "natural", None),
    ],
)
def test_by_name(written, name, kind, country):
    assert first(written)[1:4] == (name, kind, country)


def test_a_town_knows_its_containers_and_its_id_finds_it():
    houston = first("Houston")
    assert (houston.id, houston.region, houston.district) == ("geonames:4699066", "Texas", "Harris County")
    assert first("Texas").region == "Texas"
    assert world().get(houston.id) == houston
    assert world().get("geonames:0") is None
    assert world().find("Qwelbrovia") == world().find("") == []


def test_an_island_regions_radius_reaches_its_towns():
    hawaii, honolulu = first("Hawaii"), first("Honolulu")
    assert distance_km(hawaii.lat, hawaii.lon, honolulu.lat, honolulu.lon) < hawaii.radius_km


def test_by_container():
    assert [town.name for town in world().within(first("Alberta"), "city")[:2]] == ["Calgary", "Edmonton"]
    assert first("Houston") in world().within(first("Harris County"))
    assert first("Kerala") in world().within(first("India"), "region")
    assert first("Kenya") in world().within(first("Africa"), "country")
    assert first("Boston") in world().within(first("New England"), "city")


def test_by_box():
    assert world().in_box(-115.5, 50.4, -113.5, 51.3, "city")[0].name == "Calgary"
    assert {"FJ", "TO"} <= {place.country for place in world().in_box(175, -23, -172, -15)}
    with pytest.raises(GeosocialError, match="west, south, east, north"):
        world().in_box(50.4, -115.5, 51.3, -113.5)
    with pytest.raises(GeosocialError, match="no kind"):
        world().in_box(0, 0, 1, 1, "village")


def test_large_areas_have_outlines_that_hold_their_towns():
    for area, town in [("Alberta", "Calgary"), ("Italy", "Perugia"), ("Lombardy", "Milan"), ("Africa", "Nairobi")]:
        rings, place = world_outlines().rings(first(area).id), first(town)
        assert any(
            (ring.min(0) < (place.lon, place.lat)).all() and (ring.max(0) > (place.lon, place.lat)).all()
            for ring in rings
        )


@given(
    st.lists(
        st.text("abÉß -'中", min_size=1, max_size=12).filter(lambda name: name.strip(" -'")), min_size=1, max_size=6
    )
)
def test_a_written_gazetteer_finds_each_name(tmp_path_factory, names):
    entries = [Entry(f"own:{number}", name, "poi", 1.5, -2.25, 0.1) for number, name in enumerate(names)]
    entries[0].add_names(Role.COMMON, ["the hut"])
    path = tmp_path_factory.mktemp("own") / "own.gaz"
    write_gazetteer(path, entries, {"name": "own", "sources": {}})
    gazetteer = Gazetteer(path)
    for entry in entries:
        assert (entry.id, entry.name, 1.5, -2.25) in [
            (p.id, p.name, p.lat, p.lon) for p in gazetteer.find(entry.name.upper())
        ]
    assert gazetteer.find("The Hut")[0].id == "own:0"
