import pytest
import spacy
from spacy.tokens import Span

from spacy_geosocial import GeosocialError


def blank(*names, **config):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=config.get(name, {}))
    return nlp


def places(doc):
    return [span.text for span in doc.spans["places"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Two bridges are closed in Lyon after the storm", ["Lyon"]),
        ("no water in karachi since tuesday", ["karachi"]),
        ("TSUNAMI WARNING FOR HONOLULU, MOVE TO HIGH GROUND", ["HONOLULU"]),
        ("Send boats now #HoustonFlood", ["Houston"]),
        ("thinking of you all #prayfornepal", ["nepal"]),
        ("Smoke over Bend, OR tonight", ["Bend", "OR"]),
        ("Family stuck at 412 Larkspur Lane in Tulsa", ["Larkspur Lane", "Tulsa"]),
        ("Shelter open at Fenwick High School", ["Fenwick High School"]),
        ("Crash on I-80 near Reno", ["I-80", "Reno"]),
        ("Floods in New\u00a0York and in  Cape  Town", ["New\u00a0York", "Cape  Town"]),
        ("The storm is crossing the Gulf of Thailand", ["Gulf of Thailand"]),
        ("so much snow today #Kelowna", ["Kelowna"]),
        ("Flooding on Main St in Calgary", ["Main St", "Calgary"]),
        ("The roof is off a school in Clermont-Ferrand", ["Clermont-Ferrand"]),
        ("Slides 30 km north of Quito", ["Quito"]),
        ("Hurricane Florence is getting stronger", []),
        ("what a week #LongDay #SoTired", []),
        ("ask @london_desk or see https://example.org/paris", []),
    ],
)
def test_the_crf_finds_the_name_alone(nlp, text, names):
    doc = nlp(text)
    assert places(doc) == names
    assert [(entity.text, entity.label_) for entity in doc.ents] == [(name, "LOC") for name in names]


def test_a_higher_threshold_keeps_only_the_surer_spans(nlp, demo_texts):
    strict = spacy.load("spacy_geosocial", config={"components.geo_crf.threshold": 0.95})
    scored = [(span.text, span._.score) for doc in nlp.pipe(demo_texts) for span in doc.spans["places"]]
    kept = [name for doc in strict.pipe(demo_texts) for name in places(doc)]
    assert kept == [name for name, score in scored if score >= 0.95]
    assert 0 < len(kept) < len(scored)


@pytest.mark.parametrize("name", ["geo_crf", "geo_ruler"])
def test_each_works_alone_in_a_blank_pipeline(name):
    doc = blank(name)("We had to go from New Zealand to St. Louis and the bath was nice")
    assert places(doc) == ["New Zealand", "St. Louis"]


def test_the_ruler_matches_whole_names_at_their_own_word_breaks():
    doc = blank("geo_ruler")("To Go from St. John's to Port-au-Prince or NewZealand")
    assert places(doc) == ["St. John's", "Port-au-Prince", "NewZealand"]


def test_the_ruler_leaves_the_places_to_a_later_recogniser(nlp):
    doc = nlp("Hurricane Florence is getting stronger")
    assert [span.text for span in doc.spans["place_candidates"] if span.text == "Florence"] == ["Florence"]
    with nlp.select_pipes(disable="geo_crf"):
        assert places(nlp("Floods in Florence")) == ["Florence"]


def test_patterns_become_places_and_may_fix_one(spans):
    nlp = spacy.load("spacy_geosocial")
    nlp.get_pipe("geo_ruler").add_patterns(
        [
            {"pattern": "paris", "id": "geonames:4717560"},
            {"pattern": [{"LOWER": "zone"}, {"IS_DIGIT": True}]},
        ]
    )
    town, zone = spans(nlp("Paris says that zone 4 is dry"), "places")
    assert (town._.place.region, town._.score, zone.text) == ("Texas", 1.0, "zone 4")


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("Camp Zeta", 'needs a "pattern"'),
        ({"pattern": " "}, 'needs a "pattern"'),
        ({"pattern": [{"LOUDER": "x"}]}, "no valid token pattern"),
        ({"pattern": "x", "id": "geonames:0"}, "no place with the id"),
    ],
)
def test_a_bad_pattern_is_refused_and_none_of_its_batch_is_added(pattern, message):
    ruler = blank("geo_ruler").get_pipe("geo_ruler")
    with pytest.raises(GeosocialError, match=message):
        ruler.add_patterns([{"pattern": "fine"}, pattern])
    assert ruler.patterns == []


@pytest.mark.parametrize(
    ("rule", "entities"),
    [
        ("keep", [("Madrid police", "ORG"), ("Toledo", "LOC")]),
        ("replace", [("Madrid", "LOC"), ("Toledo", "LOC")]),
        ("none", [("Madrid police", "ORG")]),
    ],
)
def test_the_overlap_rule(rule, entities):
    nlp = blank("geo_crf", geo_crf={"ents": rule})
    doc = nlp.make_doc("Madrid police closed the road to Toledo")
    doc.ents = [Span(doc, 0, 2, "ORG")]
    assert places(nlp(doc)) == ["Madrid", "Toledo"]
    assert [(entity.text, entity.label_) for entity in doc.ents] == entities


def test_a_ruler_taken_from_another_pipeline_works_in_its_new_one(nlp):
    alone, after_crf = blank(), blank("geo_crf")
    for pipeline in (alone, after_crf):
        pipeline.add_pipe("geo_ruler", source=nlp)
    assert places(alone("Water on Larkspur Lane in Calgary")) == ["Calgary"]
    assert places(after_crf("Water on Larkspur Lane in Calgary")) == ["Larkspur Lane", "Calgary"]


def test_a_second_run_leaves_nothing_of_the_first(nlp):
    doc = nlp("Water on Larkspur Lane in Calgary")
    blank("geo_crf", geo_crf={"threshold": 1.0}).get_pipe("geo_crf")(doc)
    assert places(doc) == [entity.text for entity in doc.ents] != ["Larkspur Lane", "Calgary"]
    assert not any(token.ent_kb_id for token in doc)


def test_scores_go_into_spacys_json(nlp):
    doc = nlp("Snow in Oslo")
    assert doc.to_json(underscore=["score"])["underscore_span"]["score"][0]["value"]["geo_crf"] == doc.ents[0]._.score


def test_two_recognisers_keep_a_score_each(spans):
    doc = blank("geo_ruler")("Snow in Tromsø")
    (by_ruler,) = doc.spans["places"]
    before = by_ruler._.score
    (by_crf,) = spans(blank("geo_crf").get_pipe("geo_crf")(doc), "places")
    assert by_ruler._.score == before != by_crf._.score


@pytest.mark.parametrize("config", [{"threshold": 0.0}, {"ents": "merge"}])
def test_bad_settings_are_refused(config):
    with pytest.raises(GeosocialError, match="must be"):
        blank("geo_crf", geo_crf=config)
