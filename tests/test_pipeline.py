"""The pipeline as spaCy's users meet it."""

import inspect
import pickle
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import spacy_geosocial
from spacy_geosocial import trends
from spacy_geosocial.posts import Post, make_doc

COMPONENTS = [
    "geo_hashtags",
    "geo_ruler",
    "geo_crf",
    "geo_locatives",
    "geo_resolver",
    "geo_normalizer",
    "geo_tagger",
    "geo_classifier",
    "geo_concepts",
]
PIECES = [
    *"#@.,-'’:/_ \n\t\u00a0\u200d\u0301İß🇯🌊1",
    "Houston",
    "new york",
    "in",
    "St.",
    "http://",
    "&amp;",
    "TX",
    "'s",
    "5 km S of ",
    "29.7604, -95.3698",
]
any_text = st.text() | st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@pytest.fixture(scope="module", params=spacy_geosocial.PIPELINES)
def model(request):
    return request.param


@pytest.fixture(scope="module")
def nlp(model):
    return spacy_geosocial.load(model)


def results(doc):
    return {
        "focus": doc._.focus,
        "tokens": [
            (token.text, token.whitespace_, token.norm_, token._.oov, token.pos_, token.lemma_) for token in doc
        ],
        "hashtags": [(span.start_char, span.text, span._.words) for span in doc.spans["hashtags"]],
        "cats": doc.cats,
        "content": [(span.start, span.label_, span.id_) for key in ("concepts", "events") for span in doc.spans[key]],
        "candidates": [(span.start, span.end, span.label_) for span in doc.spans["place_candidates"]],
        "places": [
            (
                span.start_char,
                span.text,
                span.kb_id_,
                span._.score,
                span._.place,
                span._.confidence,
                span._.alternatives,
                span._.relation,
                span._.container and span._.container.start,
            )
            for span in doc.spans["places"]
        ],
        "ents": [(entity.text, entity.label_, entity.kb_id_) for entity in doc.ents],
    }


@pytest.fixture(scope="module")
def texts(demo_texts):
    return [
        *demo_texts,
        "",
        " ",
        "Storms in Springfield",
        "tires slashed at Qwelbrovia Mall",
        "9 km east of 9.9312, 76.2673",
    ]


@pytest.fixture(scope="module")
def expected(nlp, texts):
    found = [results(nlp(text)) for text in texts]
    assert sum(len(result["places"]) for result in found) > 40
    return found


@pytest.mark.parametrize("options", [{}, {"batch_size": 7}, {"n_process": 2, "batch_size": 10}])
def test_a_batch_gives_what_single_texts_give(nlp, texts, expected, options):
    assert [results(doc) for doc in nlp.pipe(texts, **options)] == expected


@given(st.lists(any_text, max_size=5))
def test_a_text_does_not_depend_on_its_neighbours_in_the_batch(nlp, some):
    assert [results(doc) for doc in nlp.pipe(some)] == [results(nlp(text)) for text in some]


@given(any_text)
def test_any_string_keeps_its_text_and_offsets(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert all(text[token.idx : token.idx + len(token)] == token.text != "" for token in doc)
    assert all(text[span.start_char : span.end_char] == span.text for group in doc.spans.values() for span in group)
    assert all(0 < span._.score <= 1 for span in doc.spans["places"])


def test_half_a_surrogate_pair_gets_a_clear_error(nlp):
    with pytest.raises(spacy_geosocial.GeosocialError, match="surrogate"):
        nlp("cut in an emoji \ud83d")


def through_disk(nlp, folder):
    nlp.to_disk(folder)
    loaded = spacy.load(folder)
    shutil.rmtree(folder)
    return loaded


def through_bytes(nlp, _):
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def through_pickle(nlp, _):
    return pickle.loads(pickle.dumps(nlp))


@pytest.mark.parametrize("trip", [through_disk, through_bytes, through_pickle])
def test_a_saved_pipeline_gives_the_same_results(model, spans, texts, expected, trip, tmp_path):
    nlp = spacy_geosocial.load(model)
    nlp.get_pipe("geo_ruler").add_patterns([{"pattern": "camp zeta", "id": "geonames:4699066"}])
    nlp("a used pipeline in Ohio, near Dayton")
    loaded = trip(nlp, tmp_path / "saved")
    assert [results(doc) for doc in loaded.pipe(texts)] == expected
    assert spans(loaded("off to Camp Zeta"), "places")[0]._.place.name == "Houston"


def test_docs_survive_docbin_bytes_and_pickle(nlp, texts, expected):
    docs = list(nlp.pipe(texts))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    vocab = spacy.blank("en").vocab
    assert [results(doc) for doc in DocBin().from_bytes(stored).get_docs(vocab)] == expected
    assert [results(Doc(vocab).from_bytes(doc.to_bytes())) for doc in docs] == expected
    assert [results(pickle.loads(pickle.dumps(doc))) for doc in docs[:15]] == expected[:15]


def test_a_post_travels_with_its_doc(nlp):
    docs = nlp.pipe(
        [make_doc(nlp, Post(str(number), "Snow in Oslo")) for number in range(4)], n_process=2, batch_size=2
    )
    assert [doc._.post for doc in docs] == [{"id": str(number), "time": None} for number in range(4)]


def test_spawned_workers_load_a_saved_pipeline_with_no_import_of_ours(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "main.py").write_text(
        "import multiprocessing, spacy\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    docs = spacy.load('saved').pipe(['Fire in Lisbon'] * 2, n_process=2, batch_size=1)\n"
        "    print(*(doc.spans['places'][0]._.place.country for doc in docs))\n"
    )
    assert subprocess.check_output([sys.executable, "main.py"], cwd=tmp_path, text=True).split() == ["PT", "PT"]


def test_entry_points_load_and_cover_every_component():
    points = distribution("spacy-geosocial").entry_points
    assert all(callable(point.load()) for point in points)
    assert sorted(points.select(group="spacy_factories").names) == sorted([*COMPONENTS, "geo_transformer"])


def test_load_honours_spacys_keywords():
    nlp = spacy.load("spacy_geosocial")
    assert nlp.pipe_names == COMPONENTS
    assert spacy.load("spacy_geosocial", disable=["geo_resolver"]).disabled == ["geo_resolver"]
    assert spacy.load("spacy_geosocial", enable=["geo_crf"]).pipe_names == ["geo_crf"]
    assert spacy.load("spacy_geosocial", exclude=["geo_crf"]).component_names == [*COMPONENTS[:2], *COMPONENTS[3:]]
    assert spacy.load("spacy_geosocial", vocab=nlp.vocab).vocab is nlp.vocab
    for config in ({"components.geo_crf.threshold": 0.9}, {"components": {"geo_crf": {"threshold": 0.9}}}):
        assert spacy.load("spacy_geosocial", config=config).get_pipe("geo_crf").threshold == 0.9


def test_an_unknown_bundled_pipeline_is_refused():
    with pytest.raises(spacy_geosocial.GeosocialError, match="choose from fast"):
        spacy_geosocial.load("huge")


def test_a_signature_can_be_read_though_its_types_are_imported_late():
    assert "model" in inspect.signature(spacy_geosocial.load).parameters
    assert "steps" in inspect.signature(trends.forecast).parameters
