import re

import pytest
import spacy

from spacy_geosocial import GeosocialError


@pytest.fixture(scope="module")
def resolve(nlp):
    """Resolves the mentions that are given in [brackets]."""

    def run(marked):
        doc = nlp.make_doc(re.sub(r"[\[\]]", "", marked))
        matches = enumerate(re.finditer(r"\[.*?\]", marked))
        doc.spans["places"] = [doc.char_span(m.start() - 2 * n, m.end() - 2 * n - 2, "LOC") for n, m in matches]
        return list(nlp.get_pipe("geo_resolver")(doc).spans["places"])

    return run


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
    ],
)
def test_what_the_gazetteer_lacks_gets_its_container_as_approximate(resolve, text, container):
    place = resolve(text)[0]._.place
    assert (place.name, place.approximate) == (container, True)


@pytest.mark.parametrize(
    "text",
    [
        "[Larkspur Lane]",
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
