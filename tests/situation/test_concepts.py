import pytest
import spacy

from spacy_geosocial import GeosocialError
from spacy_geosocial.situation.sub_events import find_sub_events


def content(doc, group):
    return [(span.text, span.label_, span.id_) for span in doc.spans[group]]


def test_content_words_are_numerals_nouns_places_and_main_verbs(nlp):
    doc = nlp("RT @desk: Two bridges have collapsed in New Orleans and 1,200 people are missing http://t.co/x1")
    assert content(doc, "concepts") == [
        ("Two", "NUMBER", "2"),
        ("bridges", "NOUN", "bridge"),
        ("New Orleans", "PLACE", "new orleans"),
        ("1,200", "NUMBER", "1200"),
        ("people", "NOUN", "people"),
    ]
    assert content(doc, "events") == [("collapsed", "EVENT", "collapse"), ("missing", "EVENT", "missing")]


def test_it_says_that_it_needs_a_tagger_and_works_with_one():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_concepts")
    with pytest.raises(GeosocialError, match="geo_tagger"):
        nlp("The airport has closed")
    nlp.add_pipe("geo_tagger", first=True)
    assert content(nlp("The airport has closed"), "events") == [("closed", "EVENT", "close")]


def test_sub_events_gather_words_of_like_meaning_with_their_places_and_posts(hourly):
    docs = hourly(
        "The airport is shut in Kathmandu",
        "Officials say the airport has closed in Pokhara",
        "Lovely tea this morning",
        "The airport is shut in Kathmandu",
        "Our flight is shut out of the schedule in Kathmandu",
        "A road has flooded in Patan",
    )
    best = find_sub_events(docs)[0]
    assert best.label == "airport shut"
    assert set(best.concept) == {"airport", "flight"} and set(best.event) == {"shut", "close"}
    assert best.posts == [0, 1, 3, 4]
    assert [place.name for place in best.places] == ["Kathmandu", "Pokhara"]


def test_opposites_denials_and_forecasts_are_not_one_sub_event(hourly):
    docs = hourly(
        "The bridge has closed",
        "The bridge has reopened",
        "The bridge has not closed",
        "The bridge may close",
        "Has the bridge closed?",
        "The river is rising",
        "The river is falling",
    )
    assert {found.label: found.posts for found in find_sub_events(docs)} == {
        "bridge closed": [0],
        "bridge reopened": [1],
        "bridge not closed": [2],
        "river rising": [5],
        "river falling": [6],
    }


def test_each_clause_keeps_its_own_place(hourly):
    found = find_sub_events(hourly("The airport closed in Kathmandu, the school behind the market collapsed in Gorkha"))
    assert {(each.label, *(place.name for place in each.places)) for each in found} == {
        ("airport closed", "Kathmandu"),
        ("school collapsed", "Gorkha"),
    }


def test_no_posts_have_no_sub_events():
    assert find_sub_events([]) == []
