import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_geosocial import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.place import distance_km, km_between


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("quake 50 km south of [Lima]", ["50 km south of"]),
        ("M4.1 - 22km  SSE of [Quito], [Ecuador]", ["22km sse of", None]),
        ("beds ACROSS FROM the [Fenwick Library]", ["across from"]),
        ("smoke near #[Reno]", ["near"]),
        ("stuck at 412 [Larkspur Lane]", ["at"]),
        ("shut between [Salem], [OR] and [Eugene]", ["between", None, "between"]),
        ("rain in northern [Peru] and [Chile]", ["in", "in"]),
        ("a cabin [Reno] firms built", [None]),
        ("the news from [Oslo]", ["from"]),
        ("the mayor's view of [Oslo]", [None]),
        ("5 km east of [Oslo] and [Bergen]", ["5 km east of", None]),
    ],
)
def test_relations(resolve, text, relations):
    assert [span._.relation for span in resolve(text)] == relations


@pytest.mark.parametrize(
    ("text", "containers"),
    [
        ("[Chase Bank] and [American Bank] in [Rochester]", ["Rochester", "Rochester", None]),
        ("[Elm St] at [Oak Ave] in [Tulsa], [OK]", ["Tulsa", "Tulsa", "OK", None]),
        ("[Elm St], [Oak Ave], [Tulsa]", ["Tulsa", "Tulsa", None]),
        ("[Paris], [Texas] and [Rome], [Georgia]", ["Texas", None, "Georgia", None]),
        ("[Mexico]'s [Oaxaca]", [None, "Mexico"]),
        ("[Qwelbrovia], [Aluva] and [Kochi]", [None, None, None]),
        ("[Houston], [Dallas], [Austin]", [None, None, None]),
        ("[Houston] and [Lafayette] in [Louisiana]", [None, "Louisiana", None]),
        ("#[Qwelbrovia] #[Canada]", [None, None]),
        ("[Elm St]\n[Canada]", [None, None]),
    ],
)
def test_containers(resolve, text, containers):
    assert [span._.container and span._.container.text for span in resolve(text)] == containers


def test_listed_buildings_are_all_put_in_their_town(resolve):
    *banks, town = resolve("[Chase Bank] and [American Bank] in [Rochester]")
    assert [bank._.place for bank in banks] == [town._.place._replace(approximate=True)] * 2


@pytest.mark.parametrize(
    ("words", "km", "north", "east"),
    [
        ("50 km south of", 50, -1, 0),
        ("five miles north-east of", 8.0, 1, 1),
        ("1,200 meters due west of", 1.2, 0, -1),
        ("10-20 mi NNW of", 24.1, 1, -1),
        ("2,5 km to the east of", 2.5, 0, 1),
        ("35 km (22 miles) west of", 35, 0, -1),
        ("half a mile north of", 0.8, 1, 0),
        ("300m S of", 0.3, -1, 0),
        ("M 6.2 - 80 km SSW of", 80, -1, -1),
        ("10:30 - 12 km N of", 12, 1, 0),
        ("twenty-five miles north of", 40.2, 1, 0),
        ("two hundred and ten kms. south of the capital,", 210, -1, 0),
        ("1 1/2 miles north of", 2.41, 1, 0),
        ("one and a half miles north of", 2.41, 1, 0),
        ("a mile north of", 1.61, 1, 0),
        ("1 200 km north of", 1200, 1, 0),
        ("between 10 and 20 km north of", 15, 1, 0),
        ("2.5-3.5 km north of", 3, 1, 0),
        ("approx.5km north of", 5, 1, 0),
        ("50k south of", 50, -1, 0),
        ("5 miles N", 8.0, 1, 0),
    ],
)
def test_a_distance_and_direction_move_the_point_and_widen_it(resolve, words, km, north, east):
    town, (span,) = world().find("Nairobi")[0], resolve(f"fire {words} [Nairobi]")
    place = span._.place
    assert km_between(town, place) == pytest.approx(km, rel=0.02)
    shifts = (round(place.lat - town.lat, 3), round(place.lon - town.lon, 3))
    assert [(shift > 0) - (shift < 0) for shift in shifts] == [north, east]
    assert (place.id, place.approximate, place.radius_km > town.radius_km) == (town.id, True, True)


def test_a_distance_alone_only_widens_and_a_direction_alone_changes_nothing(resolve):
    town = world().find("Nairobi")[0]
    around = resolve("10 miles from [Nairobi]")[0]._.place
    assert (km_between(town, around), around.radius_km) == (0, pytest.approx(town.radius_km + 16.09))
    for words in ("south of", "20 minutes south of", "99999 km south of", "$50m from", "100m from", "3 feet of"):
        assert resolve(f"{words} [Nairobi]")[0]._.place == town


@pytest.mark.parametrize(
    ("text", "lat", "lon"),
    [
        ("20 km west of [Chile]", -35.5, -73),
        ("30 km north of [Colorado]", 41.3, -105.5),
        ("90 km south of [Crete]", 34, 25),
    ],
)
def test_from_an_area_the_point_moves_from_its_edge(resolve, text, lat, lon):
    place = resolve(text)[0]._.place
    assert distance_km(lat, lon, place.lat, place.lon) < 200


def test_an_unlisted_place_goes_with_the_distance_that_the_post_gives(resolve):
    street, town = resolve("Crash at [Elm St], 200 miles west of [Denver]")
    assert street._.place == town._.place
    street, town = resolve("Fire 2 miles north of [Elm St] in [Tulsa]")
    assert (street._.place.lat, street._.place.radius_km > town._.place.radius_km) == (town._.place.lat, True)
    assert resolve("Evacuees from [Fort Qwelb] arrive in [Edmonton]")[0]._.place is None


def test_containers_survive_a_second_run_and_the_joining_of_docs(given_places, nlp):
    doc = given_places("[Elm St], [Houston], [Dallas] and [London], [Paris]")
    once = [(span._.confidence, str(span._.container)) for span in doc.spans["places"]]
    nlp.get_pipe("geo_resolver")(doc)
    assert [(span._.confidence, str(span._.container)) for span in doc.spans["places"]] == once
    with pytest.warns(UserWarning, match="W101"):
        joined = Doc.from_docs([nlp("rain"), given_places("[Elm St] in [Tulsa]")])
    assert joined.spans["places"][0]._.container.text == "Tulsa"


def test_a_point_moves_across_the_180th_meridian(resolve):
    assert -180 < resolve("400 km east of [Suva]")[0]._.place.lon < -177


@pytest.mark.parametrize(
    ("typed", "lat", "lon"),
    [
        ("29.7604, -95.3698", 29.7604, -95.3698),
        ("-33.8688 151.2093", -33.8688, 151.2093),
        ("25.4N 76.1W", 25.4, -76.1),
        ("12.05°S, 77.04°W", -12.05, -77.04),
        ("N 48.85 E 2.35", 48.85, 2.35),
        ("29°45'36\"N 95°22'12\"W", 29.76, -95.37),
        ("29.7604, 95.3698 W", 29.7604, -95.3698),
        ("S 33.8688, 151.2093", -33.8688, 151.2093),
        ("–33.8688, 151.2093", -33.8688, 151.2093),
        ("lat 33.87 south, lon 70.67 west", -33.87, -70.67),
        ("lon -95.37 lat 29.76", 29.76, -95.37),
        ("14N 121E", 14, 121),
        ("N29 45.600 W95 22.200", 29.76, -95.37),
        ("lat: 9.93, long: 76.26", 9.93, 76.26),
    ],
)
def test_typed_coordinates_are_a_place(nlp, typed, lat, lon):
    doc = nlp(f"please come to {typed} now")
    (span,) = doc.spans["places"]
    assert (span.text, span._.place.lat, span._.place.lon, span._.confidence) == (typed, lat, lon, 1)
    assert doc._.focus == span._.place


@pytest.mark.parametrize(
    "text",
    [
        "up from 12.50, -3.25 on the day",
        "EUR/USD 1.0850 1.0875",
        "long 1.25, 1.30",
        "r = 0.512, -1.234",
        "readings 1.2345, 2.3456, 3.4567",
        "it is 95.1234, 29.1234 I think",
        "version 1.2.3456, 7.8901",
        "gains of 12.3456, 14.5678%",
        "12°75'N 10°10'E",
        "see https://example.org/map?q=29.7604,-95.3698",
    ],
)
def test_other_numbers_are_no_place(nlp, spans, text):
    assert not spans(nlp(text), "places")


@given(st.floats(-89, 89), st.floats(1, 180), st.booleans())
def test_any_point_reads_back(nlp, lat, lon, west):
    lon = -lon if west else lon
    place = nlp(f"GPS {lat:.5f}, {lon:.5f}")._.focus
    assert distance_km(lat, lon, place.lat, place.lon) < 0.002


def test_coordinates_know_their_region_and_tell_namesakes_apart(resolve):
    town, point = resolve("[Pasadena], come to 29.6911, -95.2091")
    assert (point._.place.region, town._.place.region) == ("Texas", "Texas")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Crews from [Toronto] are at work in [Calgary], [Alberta]", "Calgary"),
        ("[France] sends aid after the quake in [Nepal]", "Nepal"),
        ("Floods across [Kerala], and [Kochi] has it worst", "Kochi"),
        ("[Oslo] or [Nairobi]", "Oslo"),
        ("[Qwelbrovia] is wet", None),
        ("all quiet", None),
    ],
)
def test_the_focus_is_where_it_happens(given_places, text, name):
    focus = given_places(text)._.focus
    assert (focus and focus.name) == name


def test_it_names_the_recogniser_that_it_needs():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_locatives")
    with pytest.raises(GeosocialError, match="geo_locatives needs a recogniser"):
        nlp("near Accra")
