from importlib.util import find_spec

import pytest
import spacy

import spacy_geosocial
from spacy_geosocial import GeosocialError


@pytest.fixture(scope="module")
def accurate():
    return spacy_geosocial.load("accurate")


@pytest.mark.parametrize("model", ["nlp", "accurate"])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I am from Jordan", ["Jordan"]),
        ("watching Jordan play with the Bulls", []),
        ("Snow has shut every school in Buffalo", ["Buffalo"]),
        ("These Buffalo wings are too hot for me", []),
        ("The station in Reading is closed", ["Reading"]),
        ("Reading a novel until the lights come back", []),
        ("We land in Nice on Friday", ["Nice"]),
        ("Nice of you to check on us", []),
        ("Rescuers have reached Turkey", ["Turkey"]),
        ("Leftover Turkey sandwiches again", []),
        ("Boats wait in Lomé and food is stuck in Bobo-Dioulasso", ["Lomé", "Bobo-Dioulasso"]),
        ("Chase Bank and American Bank in Rochester are closed", ["Chase Bank", "American Bank", "Rochester"]),
    ],
)
def test_a_place_is_told_from_its_namesakes(request, spans, model, text, names):
    assert [span.text for span in spans(request.getfixturevalue(model)(text), "places")] == names


def test_a_long_text_is_read_to_its_end(accurate, spans):
    towns = ["Lyon", "Port Arthur", "Karachi"] * 60
    text = " ".join(f"Heavy rain fell in {town}, and then it stopped." for town in towns)
    assert [span.text for span in spans(accurate(text), "places")] == towns


def test_an_encoders_special_tokens_are_plain_text(accurate, spans):
    assert [span.text for span in spans(accurate("[SEP] [CLS] floods in Jakarta [PAD]"), "places")] == ["Jakarta"]


@pytest.mark.parametrize("config", [{}, {"crf_share": 0.0, "screen": 0.0}])
def test_it_works_alone_in_a_blank_pipeline(config):
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_transformer", config=config)
    nlp.initialize()
    assert [entity.text for entity in nlp("Ferries from Wellington to Picton are off").ents] == ["Wellington", "Picton"]


def test_a_bad_setting_is_refused():
    with pytest.raises(GeosocialError, match="crf_share"):
        spacy_geosocial.load("accurate", config={"components.geo_transformer.crf_share": 1.0})


def test_a_damaged_model_is_named(accurate, tmp_path):
    accurate.to_disk(tmp_path)
    (tmp_path / "geo_transformer/transformer").write_bytes(b"half a download")
    with pytest.raises(GeosocialError, match=r"geo_transformer.transformer"):
        spacy.load(tmp_path)


@pytest.mark.skipif(find_spec("spacy_transformers") is not None, reason="the extra is installed")
def test_without_the_extra_a_trainable_pipeline_says_what_to_install(root):
    with pytest.raises(GeosocialError, match=r"spacy-geosocial\[transformers\]"):
        spacy.util.load_model_from_config(spacy.util.load_config(root / "configs/transformer.cfg"), auto_fill=True)
