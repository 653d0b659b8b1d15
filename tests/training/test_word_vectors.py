import json
import random
import sys

import numpy as np
import pytest
import spacy
from spacy.training.initialize import load_vectors_into_model

from spacy_geosocial.training.word_vectors import main, vector_key


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    chance, path = random.Random(0), tmp_path_factory.mktemp("posts") / "posts.jsonl"
    topics = ["fLOod river rain levee boats water".split(), "fire smoke ash flames embers heat".split()]
    texts = [
        f"@user{n} {' '.join(chance.sample(topics[n % 2], 5))} {n} #RoadClosed https://example.org/{n}"
        for n in range(1500)
    ]
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return path


def run(posts, output, *options):
    return main([str(posts), "-o", str(output), "--dimensions", "20", *options])


@pytest.fixture(scope="module")
def folder(posts, tmp_path_factory):
    output = tmp_path_factory.mktemp("vectors")
    assert run(posts, output, "--epochs", "30") == 0
    return output


def test_tokens_find_their_vectors_in_any_case(folder):
    nlp = spacy.load(folder)
    flood, river, smoke, number, _, road, closed = nlp("FLOOD River smoke 4321 #roadclosed")
    assert flood.similarity(river) > flood.similarity(smoke)
    assert nlp("fLOod")[0].has_vector
    assert road.has_vector and closed.has_vector
    assert np.array_equal(number.vector, nlp.vocab["<number>"].vector)
    assert nlp.meta["word_vectors"]["settings"]["epochs"] == 30
    assert nlp.meta["word_vectors"]["inputs"][0]["posts"] == 1500


def test_links_and_handles_are_constants(folder):
    vocab = spacy.load(folder).vocab
    assert not [word for word in vocab.strings if "@user" in word or "example.org" in word]
    words = ["@Someone", "me@example.org", "HTTP://example.org/a", "bit.ly/x", "3:30", "5th", "U.S."]
    assert [*map(vector_key, words)] == ["<handle>", "<handle>", "<link>", "<link>", "<number>", "<number>th", "u.s."]
    assert vocab.has_vector("<handle>") and vocab.has_vector("<link>")


def test_initialises_another_pipeline(folder):
    nlp = spacy.blank("en")
    load_vectors_into_model(nlp, folder)
    assert np.array_equal(nlp("FLOOD").vector, spacy.load(folder).vocab["flood"].vector)


def test_the_seed_decides_and_earlier_vectors_give_way(posts, tmp_path):
    tables = []
    for seed in "112":
        assert run(posts, tmp_path / "vectors", "--seed", seed) == 0
        tables.append((tmp_path / "vectors/vocab/vectors").read_bytes())
    assert tables[0] == tables[1] != tables[2]
    assert [path.name for path in tmp_path.iterdir()] == ["vectors"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--min-count", "99999"], "lower --min-count"), (["--epochs", "0"], "--epochs"), (["--text-column", "x"], "x")],
)
def test_bad_settings_leave_nothing(posts, tmp_path, capsys, options, cause):
    assert run(posts, tmp_path / "vectors", *options) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())


def test_replaces_no_input_and_no_other_folder(posts, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert [run(posts, output) for output in (posts, posts.parent, tmp_path, tmp_path / "notes.txt")] == [1] * 4
    assert posts.is_file() and (tmp_path / "notes.txt").read_text() == "mine"


def test_names_the_missing_extra(posts, tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    assert run(posts, tmp_path / "vectors") == 1
    assert "spacy-geosocial[embed]" in capsys.readouterr().err
