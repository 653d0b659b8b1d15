import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.posts import Post, make_doc


@pytest.mark.parametrize(
    ("text", "name", "area"),
    [
        ("[Paris] is wet", "Paris", "FR"),
        ("[Paris], [Texas] is wet", "Paris", "Texas"),
        ("[London] [ON] is wet", "London", "Ontario"),
        ("[Springfield], [VT]", "Springfield", "Vermont"),
        ("[Birmingham] and [Tuscaloosa]", "Birmingham", "Alabama"),
        ("[Birmingham] and [Coventry]", "Birmingham", "England"),
        ("[Georgia] shuts schools in [Kutaisi]", "Georgia", "GE"),
        ("[Georgia] shuts schools in [Savannah]", "Georgia", "US"),
        ("[Paris], [Berlin] and [Rome]", "Paris", "FR"),
        ("[Salem, OR]", "Salem", "Oregon"),
        ("[the Netherlands]", "The Netherlands", "NL"),
        ("[Kerala state]", "Kerala", "IN"),
        ("[Chile's] coast", "Chile", "CL"),
        ("[New York], [NY]", "New York City", "US"),
        ("[Paris] and [Athens] in [Texas]", "Paris", "Texas"),
        ("[Paris] is wet. It seldom rains so hard in [Paris], [Texas]", "Paris", "Texas"),
        ("[Kenyan] farms", "Kenya", "KE"),
        ("[Dutch] dikes", "The Netherlands", "NL"),
        ("[Philadephia]", "Philadelphia", "US"),
        ("floods reach [Johannesb]…", "Johannesburg", "ZA"),
        ("[Gatwick]", "London Gatwick Airport", "GB"),
    ],
)
def test_the_post_decides_among_namesakes(resolve, text, name, area):
    span = resolve(text)[0]
    assert (span._.place.name, span._.place.approximate) == (name, False)
    assert area in (span._.place.country, span._.place.region)
    assert span.kb_id_ == span._.place.id


def test_a_town_is_preferred_to_its_own_district(resolve):
    assert resolve("[Bowness] in [Calgary]")[1]._.place.kind == "city"


@pytest.mark.parametrize(
    ("text", "container"),
    [
        ("[Larkspur Lane] in [Tulsa]", "Tulsa"),
        ("[Main Street] is shut, say police in [Tulsa], [Oklahoma]", "Tulsa"),
        ("[northern Portugal]", "Portugal"),
        ("[Wivenhoe], [Manitoba]", "Manitoba"),
        ("[Elm St], [Qwelbrovia], [Tulsa]", "Tulsa"),
        ("[Eldoret General Hospital]", "Eldoret"),
        ("[Lincoln High School] in [Tulsa], [OK]", "Tulsa"),
    ],
)
def test_what_the_gazetteer_lacks_gets_its_container_as_approximate(resolve, text, container):
    place = resolve(text)[0]._.place
    assert (place.name, place.approximate) == (container, True)


@pytest.mark.parametrize(
    "text",
    [
        "[Larkspur Lane]",
        "[Leeds Road]",
        "[Grand Hospital]",
        "[Elm St] is wet, aid coming from [Toronto]",
        "[Elm St] is wet. [Texas] sends help",
        "[Qwelbrovia] gets aid from [Canada]",
        "[Elm St]? [Oslo] or [Lima]?",
    ],
)
def test_with_nothing_to_go_on_there_is_no_place(resolve, text):
    span = resolve(text)[0]
    assert (span._.place, span.kb_id_, span._.confidence, span._.alternatives) == (None, "", None, [])


def test_a_guess_shows_as_one(resolve):
    (guess,), (fact,) = resolve("[Springfield]"), resolve("[Nairobi]")
    assert guess._.confidence < 0.75 < fact._.confidence
    assert {place.name for place in guess._.alternatives} == {"Springfield"}
    assert fact._.alternatives == []


def test_it_can_reject_its_only_candidate(resolve):
    (only,), (span,) = world().find("Mill Street"), resolve("[Mill Street]")
    assert (span._.place, span._.alternatives) == (None, [only])


@pytest.mark.parametrize(
    "post",
    [
        {"geotag": {"lat": 43.6, "lon": -70.3}},
        {"geotag": (43.9, -69.9)},
        {"profile": "Lewiston, ME"},
        {"profile": "mom | runner | Maine"},
    ],
)
def test_the_geotag_and_the_profile_decide_among_namesakes_unless_the_post_does(resolve, post):
    assert resolve("[Portland]")[0]._.place.region == "Oregon"
    assert resolve("[Portland]", **post)[0]._.place.region == "Maine"
    assert resolve("[Portland], [Oregon]", **post)[0]._.place.region == "Oregon"
    assert resolve("[Nairobi]", **post)[0]._.confidence > 0.75


@pytest.mark.parametrize(
    "post", [{"geotag": (float("nan"),) * 2}, {"profile": "somewhere nice 🌈"}, {"profile": float("nan")}]
)
def test_whereabouts_that_say_nothing_change_nothing(resolve, post):
    assert resolve("[Portland]", **post)[0]._.confidence == resolve("[Portland]")[0]._.confidence


@pytest.mark.parametrize("post", [{"geotag": (151.2, -33.9)}, {"geotag": "12"}, {"geotag": {"x": 1}}, {"profile": 7}])
def test_bad_whereabouts_are_refused(resolve, post):
    with pytest.raises(GeosocialError, match="a post's"):
        resolve("[Portland]", **post)


def test_it_resolves_another_recognisers_entities(spans):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": "GPE", "pattern": "Accra"}, {"label": "PERSON", "pattern": "Chad"}]
    )
    nlp.add_pipe("geo_resolver")
    doc = nlp("Chad flew to Accra")
    assert [span._.place.country for span in doc.spans["places"]] == ["GH"]
    assert [(entity.label_, entity.kb_id_) for entity in doc.ents] == [("PERSON", ""), ("GPE", "geonames:2306104")]
    assert not spans(nlp("nothing here"), "places")


def test_it_names_the_recogniser_that_it_needs():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_resolver")
    with pytest.raises(GeosocialError, match="geo_crf"):
        nlp("Accra")


@given(st.lists(st.sampled_from(["Georgia", "Midwest", "Ohio", "Europe", "Calgary", "Luxembourg", "Lima"]), min_size=2))
def test_the_order_of_a_list_does_not_matter(resolve, names):
    names = list(dict.fromkeys(names))
    forward, backward = (resolve(" or ".join(f"[{name}]" for name in order)) for order in (names, names[::-1]))
    assert [(span._.place, span._.confidence) for span in forward] == [
        (s._.place, s._.confidence) for s in backward[::-1]
    ]


@pytest.mark.parametrize(("box", "is_used"), [((-72.7, 42.0, -72.4, 42.2), True), ((-80.0, 38.0, -65.2, 46.2), False)])
def test_the_middle_of_a_towns_box_is_evidence_and_that_of_a_vast_one_is_not(nlp, box, is_used):
    plain, tagged = nlp("Storms in Springfield"), nlp(make_doc(nlp, Post("1", "Storms in Springfield", box=box)))
    assert (tagged.spans["places"][0]._.confidence != plain.spans["places"][0]._.confidence) == is_used
