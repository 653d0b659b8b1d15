"""A region's names as people write them, and the spots that they mean."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.posts import Post, make_doc

SCHOOL, BOULEVARD = "Balalok Matric Higher Secondary School", "Quillamore Boulevard"
KINDS = {
    "plain": [
        ("Tree down on [Quillamore Boulevard]", BOULEVARD),
        ("[Sandrel Creek] is over its banks", "Sandrel Creek"),
    ],
    "wrong case": [("water all over [long street] rn", "Long Street"), ("AVOID [QUILLAMORE BOULEVARD] NOW", BOULEVARD)],
    "ambiguous": [("Traffic on [Denver] is awful", "Denver Avenue"), ("It snowed in [Denver]", "Denver")],
    "in a hashtag": [("#[QuillamoreBlvd] is shut", BOULEVARD), ("stay away #[quillamoreboulevard]flood", BOULEVARD)],
    "with an abbreviation": [
        ("[N. High St] is shut", "North High Street"),
        ("cots at [St. Oda's Church]", "Saint Oda's Church"),
    ],
    "abbreviated whole": [("Shelter open at [WSU] tonight", "Wichita State University")],
    "nickname": [
        ("stuck on [Quillamore] again", BOULEVARD),
        ("sandbags at the [Kettle]", "Verrin Memorial Stadium"),
    ],
    "other names": [
        ("[Tannery Lane] is closed", BOULEVARD),
        ("food at [Iglesia de Santa Oda]", "Saint Oda's Church"),
        ("[Mount Road] is flooded", "Anna Salai"),
        ("[Anna Salai] is flooded", "Anna Salai"),
        ("[Osier Pkwy] is clear", "Osier Parkway"),
        ("fire at [Brewster Cannery]", "Brewster Cannery"),
        ("fire in [Camp 20 Extension]", "Camp 20 (Extension)"),
        ("fire in [Camp 20]", "Camp 20"),
        ("Flooding on [Briggate]", "Briggate"),
        ("[GST Road] is shut", "G.S.T. Road"),
        ("Water on [காமராஜர் சாலை]", "காமராஜர் சாலை"),
    ],
    "contraction": [("[balalok school] is closed", SCHOOL), ("meet at [Verrin Stadium]", "Verrin Memorial Stadium")],
    "numeric": [
        ("[5th Ave] is closed", "Fifth Avenue"),
        ("lights out on [22nd St]", "Twenty-second Street"),
        ("[I-45] is closed", "I 45"),
        ("stuck on [i45]", "I 45"),
        ("[Interstate 45] southbound", "I 45"),
        ("stuck on [45] again", "I 45"),
        ("Crash on [6th] again", "Sixth Street"),
        ("[Hwy 6] is open", "SR 6"),
        ("[KS-6] is open", "SR 6"),
    ],
    "misspelled": [("flooding on [Quilamore]", BOULEVARD), ("[Quillamroe Blvd] is shut", BOULEVARD)],
    "wrongly spaced": [("[Quilla more Blvd] is shut", BOULEVARD), ("crash on [LongStreet]", "Long Street")],
    "punctuation missing": [
        ("cots at [st odas church]", "Saint Oda's Church"),
        ("[Twenty second Street] is dry", "Twenty-second Street"),
    ],
}


@pytest.mark.parametrize(
    ("marked", "name"), [pytest.param(*case, id=kind) for kind, cases in KINDS.items() for case in cases]
)
def test_each_kind_of_mention(places, marked, name):
    (span,) = places(marked.replace("[", "").replace("]", ""))
    assert (span.start_char, span.end_char) == (marked.index("["), marked.index("]") - 1)
    assert (span._.place.name, span._.place.approximate, span.kb_id_) == (name, False, span._.place.id)


@pytest.mark.parametrize(
    "text",
    [
        "my house is flooded",
        "stuck at the airport",
        "I hope you are all safe",
        "Hope everyone is okay",
        "Grace says hi",
        "counting on Grace for this",
        "we are on high alert",
        "it was a long day on the 5th floor",
        "he turned 45 today",
        "Quilamore is my new word",
        "craving Burgomat",
        "I talked to Maria",
        "we can shelter a family of five",
        "Pets Allowed at all sites",
        "I 45 percent agree",
    ],
)
def test_ordinary_words_people_and_nameless_places_get_none(places, text):
    assert places(text) == []


def km_off(span, point):
    return distance_km(span._.place.lat, span._.place.lon, *point)


@pytest.mark.parametrize(
    "text",
    ["Crash at High St & 5th Ave", "crash at high and 5th", "High St/Fifth Avenue", "High St is closed at 5th Ave"],
)
def test_a_crossing_is_two_mentions_at_one_point(places, grid, text):
    high, fifth = places(text)
    assert (high._.place.name, fifth._.place.name) == ("High Street", "Fifth Avenue")
    assert all(km_off(span, grid(0, 2)) < 0.001 and span._.place.radius_km < 0.1 for span in (high, fifth))


@pytest.mark.parametrize(
    "text",
    [
        "High St and 5th Ave are both closed",
        "Long St & 5th Ave",
        "Fire on High St. Flooding on 5th Ave",
        "Fire on High St, another at 5th Ave",
        "Avoid High St and 5th Ave, both are flooded",
    ],
)
def test_listed_and_parallel_streets_stay_whole(places, text):
    assert [span._.place.radius_km > 2 for span in places(text)] == [True, True]


def test_a_stretch_between_two_streets(places, grid):
    high, _, long = places("High St is closed between 5th Ave and Long St")
    assert km_off(high, grid(0, 3)) < 0.001 and 0.5 < high._.place.radius_km < 0.7
    assert km_off(long, grid(0, 4)) < 0.001


@pytest.mark.parametrize("text", ["Fire at 125 E Main St", "fire at 125 main street"])
def test_an_address_on_the_map(places, grid, text):
    (span,) = places(text)
    assert "125" not in span.text and span._.place.name.startswith("125 ")
    assert km_off(span, grid(1, 0.05)) < 0.001 and span._.place.radius_km < 0.05


def test_any_other_address_gets_a_radius_that_covers_its_street(places, grid):
    (span,) = places("Fire at 980 E Main St")
    assert span._.place.name == "East Main Street"
    assert max(km_off(span, grid(end, 0)) for end in (0, 6)) == pytest.approx(span._.place.radius_km, abs=0.01)


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("the Burgomat on High St has power", (0.1, 5)),
        ("the Burgomat on Main St has power", (5, 0.1)),
        ("power is on at the Burgomat in Norvale", (0, 71.2)),
        ("Mill Road in Norvale is shut", (0, 71)),
        ("Mill Road in Wichita is shut", (-0.5, -3)),
    ],
)
def test_the_street_or_town_beside_it_decides_among_namesakes(places, grid, text, corner):
    first = places(text)[0]
    assert km_off(first, grid(*corner)) < 0.05 and first._.confidence > 0.9


def test_with_nothing_to_decide_the_branches_stay(places):
    (span,) = places("power is on at Burgomat")
    assert span._.confidence < 0.5 and [other.name for other in span._.alternatives] == ["Burgomat"] * 2


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Main Street in Houston is under water", "Houston"),
        ("the Burgomat on Osier Parkway has power", "Osier Parkway"),
        ("Crash at Main St & High St in Houston", "Houston"),
        ("Main St is flooded here in downtown Houston", "Houston"),
        ("Long Street Bridge is out", "Long Street"),
    ],
)
def test_what_the_map_lacks_is_only_approximate(places, text, name):
    place = places(text)[0]._.place
    assert (place.name, place.approximate) == (name, True)


def test_an_area_does_not_outweigh_what_the_post_says(overlaid, town):
    nlp = overlaid(town)
    nlp.get_pipe("geo_resolver").area = "Kansas"
    doc = nlp("Main Street in Philadelphia is shut")
    assert [span._.place.name for span in doc.spans["places"]] == ["Philadelphia"] * 2


def test_a_region_far_from_the_area_gets_only_the_posts_that_name_it(overlaid, town):
    nlp = overlaid(town)
    doc = nlp("Long Street is shut")
    street = doc.spans["places"][0]._.place
    nlp.get_pipe("geo_resolver").area = "Alberta"
    docs = list(nlp.pipe(["Long Street is shut", f"Long Street in {street.region} is shut"]))
    assert [doc.spans["places"][0]._.place for doc in docs] == [None, street]


@pytest.mark.parametrize(("number", "name"), [(3, "1-3 Long Street"), (13, "Long Street")])
def test_a_range_of_house_numbers(places, number, name):
    assert places(f"Fire at {number} Long Street")[0]._.place.name == name


def test_a_region_does_not_outweigh_the_state_that_is_named(places):
    street, town, _ = places("Flooding on Main St in Newton, Iowa")
    assert street._.place.region == town._.place.region == "Iowa"
    assert places("Flooding in Derby")[0]._.place.region == "Kansas"


def test_a_street_does_not_make_a_town_an_avenue(places):
    assert places("Long Street is shut, say crews from Denver")[1]._.place.kind == "city"


def test_a_street_is_the_focus_before_its_town(places):
    assert places("Long Street in Wichita is shut")[0].doc._.focus.name == "Long Street"


def test_a_geotag_chooses_the_branch(overlaid, town, grid):
    nlp = overlaid(town)
    doc = nlp(make_doc(nlp, Post("1", "power is on at Burgomat", geotag=grid(0, 71))))
    assert km_off(doc.spans["places"][0], grid(0, 71.2)) < 0.01


WORDS = (
    "High St st . & and at on the in between 5th 125 I - 45 E Main Burgomat Norvale # 's , / n Quilamore \n ’ 😀".split(
        " "
    )
)


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14), st.sampled_from(["", " "]))
def test_any_text_gives_ordered_mentions_with_sound_places(places, words, glue):
    found = places(glue.join(words))
    assert all(one.end <= other.start for one, other in pairwise(found))
    assert all(span._.place is None or (0 <= span._.confidence <= 1 and span._.place.radius_km > 0) for span in found)
