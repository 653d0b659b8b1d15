"""The bundled classifier. The posts are invented."""

import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_geosocial
from spacy_geosocial.situation.classes import CLASSES

POSTS = {
    "Death toll from the landslide rises to 31, dozens more hurt": "injured_dead",
    "Nine climbers are still missing two days after the avalanche": "missing_trapped_found",
    "Over 4,000 residents evacuated to shelters as the fire spreads": "displaced_evacuated",
    "We urgently need drinking water and medicine in our village, please help": "urgent_needs",
    "Our club has raised $9,000 for flood relief. Donate here": "donations_volunteering",
    "The quake destroyed two bridges and damaged hundreds of homes": "infrastructure_damage",
    "Tsunami warning issued for the whole coast, move to higher ground": "caution_advice",
    "Our thoughts and prayers are with everyone affected by the cyclone": "sympathy_support",
    "Police have named the suspect in the bombing investigation": "other_useful",
    "Made pancakes for my flatmates and they were delicious": "not_related",
}


def blank():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_classifier")
    return nlp


@pytest.fixture(scope="module")
def classifier():
    return spacy_geosocial.load(enable=["geo_classifier"])


def best(doc):
    return max(doc.cats, key=doc.cats.get)


@pytest.mark.parametrize("make", [blank, spacy_geosocial.load])
def test_each_class_is_found(make):
    nlp = make()
    assert nlp.get_pipe("geo_classifier").labels == tuple(CLASSES)
    assert {doc.text: best(doc) for doc in nlp.pipe(POSTS)} == POSTS


@pytest.mark.parametrize(
    "text",
    [
        "ppl trapped on Elm St in port arthur, pls send boats #HoustonFlood",
        "4 of us stuck on the garage roof and the river is still rising",
        "my aunt is under the rubble on Tanner Lane, please send someone",
        "no clean water or baby food at the school since Friday, pls help",
    ],
)
def test_a_call_for_rescue_is_one(classifier, text):
    for nlp in (classifier, blank()):
        assert best(nlp(text)) in ("missing_trapped_found", "urgent_needs")


@pytest.mark.parametrize(
    "text",
    [
        "my inbox is flooded",
        "this exam killed me",
        "stuck in a budget meeting, send biscuits",
        "Lovely weekend in Houston with the kids",
        "Harvey and Irma are coming to dinner",
        "",
        " \n",
        "@someone http://t.co/link",
    ],
)
def test_chatter_is_not_related(classifier, text):
    assert best(classifier(text)) == "not_related"


def test_an_events_names_do_not_count(classifier):
    names = [("Harvey", "Houston"), ("Sandy", "Boston"), ("Dorian", "Puerto Rico"), ("Zelvira", "Qwelbrovia")]
    scores = [classifier(f"Storm {storm} has shut every school in {town} #{storm}").cats for storm, town in names]
    assert scores == [scores[0]] * len(names)


def test_a_repost_and_another_case_read_as_the_original(classifier):
    text = "Bridge washed out near the mill, 2 cars swept away"
    for copy in (f"RT @someone: {text} https://t.co/x1Yz", text.upper(), text.replace(" ", "  ")):
        assert classifier(copy).cats == classifier(text).cats


def test_a_whole_hashtag_is_read_as_its_words():
    nlp = blank()
    assert nlp("#PrayForTheVictims").cats == nlp("pray for the victims").cats


def test_other_components_and_other_keys_make_no_difference(classifier, demo_texts):
    nlp = spacy_geosocial.load()
    assert [doc.cats for doc in nlp.pipe(demo_texts)] == [doc.cats for doc in classifier.pipe(demo_texts)]
    doc = nlp.make_doc("Fire in Lisbon")
    doc.cats = {"sarcasm": 0.9, "not_related": 7.0}
    assert nlp(doc).cats == classifier("Fire in Lisbon").cats | {"sarcasm": 0.9}


@given(st.lists(st.text() | st.sampled_from(list(POSTS)), min_size=1, max_size=6))
def test_scores_sum_to_one_and_are_the_same_in_any_batch(classifier, texts):
    scores = [doc.cats for doc in classifier.pipe(texts)]
    assert scores == [classifier(text).cats for text in texts]
    assert all(sum(own.values()) == pytest.approx(1) and min(own.values()) >= 0 for own in scores)


def test_a_long_text_is_read_to_its_end(classifier):
    filler = "and so on " * 5000
    assert classifier(filler + "12 killed").cats["injured_dead"] > classifier(filler).cats["injured_dead"]


def test_it_survives_saving_pickling_and_workers(tmp_path):
    nlp = blank()
    expected = [doc.cats for doc in nlp.pipe(POSTS)]
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), blank().from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
        assert [doc.cats for doc in copy.pipe(POSTS)] == expected
    assert [doc.cats for doc in nlp.pipe(POSTS, n_process=2, batch_size=3)] == expected


def test_damaged_weights_get_a_clear_error(tmp_path):
    blank().to_disk(tmp_path)
    weights = tmp_path / "geo_classifier/weights"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(spacy_geosocial.GeosocialError, match="cut short"):
        spacy.load(tmp_path)


def test_it_needs_no_training_library():
    code = (
        "import spacy, sys; nlp = spacy.blank('en'); nlp.add_pipe('geo_classifier'); "
        "print(len(nlp('Fire!').cats), 'sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["10", "False"]
