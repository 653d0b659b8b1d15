import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_geosocial import GeosocialError
from spacy_geosocial.text.tagging.component import Tagger

TEXTS = ["Two bridges collapsed near Leeds", "", " \n", "lol we don't have any water :("]


def pipeline(tokenizer="spacy_geosocial.Tokenizer.v1", **config):
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": tokenizer}}})
    assert isinstance(nlp.add_pipe("geo_tagger", config=config), Tagger)
    return nlp


def analysis(doc):
    return [(token.pos_, token.lemma_) for token in doc]


@pytest.fixture(scope="module")
def tagging():
    return pipeline()


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("3 people are trapped in Leeds.", "NUM NOUN AUX VERB ADP PROPN PUNCT"),
        ("omg we don't have any water :(", "INTJ PRON AUX PART VERB DET NOUN SYM"),
        ("RT @river_watch: stay safe 🙏 https://example.org/a1", "X X PUNCT VERB ADJ SYM X"),
        ("i dont think u can make it", "PRON AUX VERB PRON AUX VERB PRON"),
        ("They need a flood map", "PRON VERB DET NOUN NOUN"),
        ("The river will flood the town", "DET NOUN AUX VERB DET NOUN"),
        ("So sad #prayfornepal", "ADV ADJ SYM VERB ADP PROPN"),
        ("THE ROADS ARE VERY DANGEROUS", "DET NOUN AUX ADV ADJ"),
        ("We  need\nboats", "PRON SPACE VERB SPACE NOUN"),
    ],
)
def test_tags(tagging, text, tags):
    assert [token.pos_ for token in tagging(text)] == tags.split()


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The children were taken to the biggest churches", "the child be take to the big church"),
        ("Floods swept cars into the Cotswolds", "flood sweep car into the Cotswolds"),
        ("I can’t believe she's crying", "I can not believe she be cry"),
    ],
)
def test_lemmas(tagging, text, lemmas):
    assert [token.lemma_ for token in tagging(text)] == lemmas.split()


@pytest.mark.parametrize(
    ("tag", "pairs"),
    [
        ("VERB", "hoped:hope hopped:hop singing:sing dying:die buries:bury spilled:spill bleed:bleed runnin:run"),
        ("VERB", "tweeted:tweet sank:sink evacuating:evacuate begin:begin ruin:ruin"),
        ("NOUN", "casualties:casualty viruses:virus gas:gas axes:axe selfies:selfie wolves:wolf SUVs:SUV"),
        ("ADJ", "wetter:wet muddiest:muddy bitter:bitter modest:modest Nepalese:Nepalese"),
    ],
)
def test_lemmas_follow_the_tags_that_are_kept(tag, pairs):
    nlp = pipeline(overwrite=False)
    words, lemmas = zip(*(pair.split(":") for pair in pairs.split()), strict=True)
    assert analysis(nlp(Doc(nlp.vocab, words, pos=[tag] * len(words)))) == [(tag, lemma) for lemma in lemmas]


def test_a_norm_of_one_word_gives_the_lemma(tagging):
    doc = tagging.make_doc("my street is floodng lol")
    doc[3].norm_, doc[4].norm_ = "flooding", "laughing out loud"
    assert [token.lemma_ for token in tagging(doc)[3:]] == ["flood", "lol"]


def test_a_name_keeps_its_spelling_whatever_its_norm():
    nlp = pipeline(overwrite=False)
    doc = Doc(nlp.vocab, ["Calif", "hospitl"], pos=["PROPN", "PROPN"])
    doc[0].norm_, doc[1].norm_ = "california", "hospital"
    assert [token.lemma_ for token in nlp(doc)] == ["Calif", "hospital"]


@pytest.mark.parametrize(("overwrite", "first"), [(True, ("NOUN", "boat")), (False, ("X", "ship"))])
def test_overwrite(overwrite, first):
    nlp = pipeline("spacy.Tokenizer.v1", overwrite=overwrite)
    doc = nlp.make_doc("boats are coming")
    doc[0].pos_, doc[0].lemma_, doc[0].tag_ = "X", "ship", "NNS"
    assert analysis(nlp(doc)) == [first, ("AUX", "be"), ("VERB", "come")]
    assert doc[0].tag_ == "NNS"


@given(st.lists(st.text() | st.sampled_from(TEXTS), max_size=4))
def test_every_token_is_tagged_the_same_in_a_batch_as_alone(tagging, texts):
    for text, doc in zip(texts, tagging.pipe(texts), strict=True):
        assert analysis(doc) == analysis(tagging(text))
        assert all(tag and lemma for tag, lemma in analysis(doc))


def test_a_huge_word_is_its_own_lemma(tagging):
    word = "ab" * 50_000 + "ing"
    assert tagging(Doc(tagging.vocab, [word]))[0].lemma_ == word


def test_lemmas_outlive_a_memory_zone():
    nlp = pipeline()
    for _ in range(2):
        with nlp.memory_zone():
            assert nlp("The levees broke")[1].lemma_ == "levee"
    assert nlp("The levees broke")[1].lemma_ == "levee"


def test_own_weights_and_lemmas_are_saved_and_pickled(tmp_path):
    nlp = pipeline()
    gold = Doc(nlp.vocab, ["blue", "boats"], pos=["INTJ", "NUM"], lemmas=["azure", "ship"])
    examples = [Example(nlp.make_doc("blue boats"), gold)] * 20
    nlp.initialize(lambda: examples)
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pipeline().from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
        assert analysis(copy("blue boats")) == analysis(gold)
    scores = nlp.evaluate(examples)
    assert scores["pos_acc"] == scores["lemma_acc"] == 1


def test_initializing_without_tags(tagging):
    nlp = pipeline()
    nlp.initialize()
    assert analysis(nlp(TEXTS[0])) == analysis(tagging(TEXTS[0]))
    with pytest.raises(GeosocialError, match="no text with a pos_"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("no tags"), {})] * 2)
