import pickle
import re
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_geosocial import GeosocialError
from spacy_geosocial.training.corpora import fingerprint, read_columns
from spacy_geosocial.training.generate import Generator
from spacy_geosocial.training.labelled import Labelled
from spacy_geosocial.training.relabel import relabel


def marked(text):
    return Labelled.join((piece, number % 2 == 1) for number, piece in enumerate(text.split("*")))


def test_spacy_train_fits_the_users_own_places(spans, root, tmp_path):
    """The data is entities from another tokenizer, and disagrees with the bundled weights."""
    stock, docs = spacy.blank("en"), []
    for number in range(40):
        doc = stock(f"{('meet', 'wait', 'fire', 'help')[number % 4]} at sector {number} with Boston")
        doc.set_ents([spacy.tokens.Span(doc, 2, 4, "GPE"), spacy.tokens.Span(doc, 5, 6, "PERSON")])
        docs.append(doc)
    data = tmp_path / "data.spacy"
    DocBin(docs=docs).to_disk(data)
    arguments = ["train", root / "configs/crf.cfg", "-o", tmp_path, "--paths.train", data, "--paths.dev", data]
    table = subprocess.check_output([sys.executable, "-m", "spacy", *arguments], text=True)
    assert "100.00" in table
    trained = spacy.load(tmp_path / "model-best")
    assert trained.meta["performance"]["spans_places_f"] == 1
    arguments = ["evaluate", tmp_path / "model-best", data, "--spans-key", "places"]
    assert re.search(r"SPAN F +100.00", subprocess.check_output([sys.executable, "-m", "spacy", *arguments], text=True))
    for nlp in (
        trained,
        pickle.loads(pickle.dumps(trained)),
        spacy.load("spacy_geosocial").from_bytes(trained.to_bytes()),
    ):
        assert [span.text for span in spans(nlp("smoke at sector 77 with Boston"), "places")] == ["sector 77"]


def test_initialising_with_no_data_keeps_the_weights_and_with_no_places_is_an_error():
    nlp = spacy.load("spacy_geosocial")
    nlp.initialize()
    assert nlp("Floods in Jakarta").ents[0].text == "Jakarta"
    with pytest.raises(GeosocialError, match="training data has no"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(text), {}) for text in ("one", "two")])


def test_columns_are_joined_as_typed(tmp_path):
    rows = [
        "-DOCSTART- O",
        "",
        "Rain O",
        "in O",
        "# O",
        "New B-LOC",
        "York I-LOC",
        "'s O",
        "east O",
        ". O",
        "\t",
        "Ann B-PER",
    ]
    (tmp_path / "posts.bio").write_text("\n".join(rows))
    assert list(read_columns(tmp_path / "posts.bio")) == [marked("Rain in #*New York*'s east."), marked("Ann")]


def test_a_repost_has_its_originals_fingerprint():
    original = fingerprint("Roads &amp; rails shut in #Oslo http://t.co/a")
    assert original == fingerprint("RT @desk: roads & amp ; rails shut in # Oslo") != fingerprint("Roads shut in Oslo")


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("help #NepalQuake", "help #*Nepal*Quake"),
        ("help *#NepalQuake*", "help #*Nepal*Quake"),
        ("snow #Kelowna", "snow #*Kelowna*"),
        ("in *the Bahamas*", "in the *Bahamas*"),
        ("at *12 Elm Street*", "at 12 *Elm Street*"),
        ("the *Peruvian* coast", "the Peruvian coast"),
        ("rain in the *Philippines*", "rain in the *Philippines*"),
        ("*Hurricane Otto* and *@lima_desk*", "Hurricane Otto and @lima_desk"),
    ],
)
def test_labels_are_brought_to_one_rule(nlp, given, wanted):
    assert relabel([marked(given)], nlp) == [marked(wanted)]


def test_a_case_copy_keeps_its_offsets_when_a_letter_grows():
    assert marked("İ saw *Izmir*").recased(str.lower).pieces()[1] == ("izmir", True)


def test_the_grammar_fills_every_slot(root):
    generator = Generator(root / "corpus", seed=1)
    posts = [generator.post() for _ in range(3000)]
    assert not [post.text for post in posts if set(post.text) & set("{}[]")]
    assert 0.6 < sum(bool(post.places) for post in posts) / len(posts) < 0.9
    swapped = generator.with_other_names(marked("Fire in *Lyon* #*Lyon*Fire"))
    assert [piece for piece, is_place in swapped.pieces() if not is_place] == ["Fire in ", " #", "Fire"]
