"""The classifier on a user's own classes, and the comparison of models. The posts are invented."""

import csv
import json
import pickle
import random
import re
from itertools import product

import numpy as np
import pytest
import spacy
from scipy.sparse import csr_array
from sklearn.feature_selection import mutual_info_classif
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_geosocial import GeosocialError
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.training.classes import compare
from spacy_geosocial.training.classes.classic import information_gain

TOPICS = {
    "Animals": ["dog", "cat", "horse", "goat", "sheep"],
    "Vehicles": ["bus", "truck", "car", "van", "tram"],
    "Brand": ["Zorbix"],
}
FRAMES = ["saw a {}", "the {} is back", "what a {}!", "my {} again", "no {} today", "one more {}", "{} here", "big {}"]
ROWS = [
    {"text": frame.format(word), "label": label, "event": f"event {number % 3}"}
    for label, words in TOPICS.items()
    for word, (number, frame) in product(words, enumerate(FRAMES))
]
UNSEEN = {"there goes a cow": "Animals", "there goes a taxi": "Vehicles", "there goes Zorbix": "Brand"}


def write_csv(path, rows, header=("text", "label", "event"), **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([header, *(row.values() for row in rows)])
    return str(path)


def guesses(nlp):
    return {doc.text: max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(UNSEEN)}


def initialized(cats, **settings):
    nlp = spacy.blank("en")
    examples = [Example.from_dict(nlp.make_doc(text), {"cats": own}) for text, own in cats]
    nlp.add_pipe("geo_classifier").initialize(lambda: examples, **settings)
    return nlp


def test_initialize_learns_new_classes_from_words_that_it_has_not_seen(tmp_path):
    nlp = initialized([(row["text"], {row["label"]: 1}) for row in ROWS] + [("not labelled", {})])
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert guesses(copy) == UNSEEN
        assert set(copy("").cats) == set(TOPICS)


def test_labels_that_are_noise_give_modest_probabilities():
    chance = random.Random(0)
    words = "red green blue north south small large old new warm cold wet dry early late fast slow".split()
    texts = [" ".join(chance.sample(words, 4)) for _ in range(200)]
    nlp = initialized([(text, {chance.choice("ab"): 1}) for text in texts[:150]])
    assert np.mean([max(doc.cats.values()) for doc in nlp.pipe(texts[150:])]) < 0.68


def test_initialize_without_data_keeps_the_bundled_classes():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_classifier")
    nlp.initialize()
    assert list(nlp("Fire!").cats) == list(CLASSES)


@pytest.mark.parametrize(
    ("cats", "message"),
    [
        ([("a", {}), ("b", {})], "at least two classes"),
        ([("a", {"x": 1, "y": 0}), ("b", {"x": 1})], "at least two classes"),
        ([("a", {"x": 1}), ("b", {"x": 1, "y": 1})], "'b' has several"),
    ],
)
def test_unfit_data_is_refused(cats, message):
    with pytest.raises(GeosocialError, match=message):
        initialized(cats)


def test_another_components_classes_can_be_left_out():
    nlp = initialized([("dog", {"x": 1, "happy": 1}), ("bus", {"y": 1})], labels=["x", "y"])
    assert list(nlp("dog").cats) == ["x", "y"]


def test_spacy_train_takes_a_table_as_it_was_typed_and_keeps_the_places(root, spans, tmp_path, capsys):
    rows = [row | {"label": f" {row['label'].upper()}"} if number % 7 == 3 else row for number, row in enumerate(ROWS)]
    rows.append({"text": "not labelled yet", "label": "", "event": ""})
    path = write_csv(tmp_path / "posts.csv", rows, ("Text", "Category", "Event"), delimiter=";")
    train(root / "configs/classifier.cfg", tmp_path, overrides={"paths.train": path})
    assert re.search(r"CATS_MACRO_F.*\n.*\n +0 +0 +\d+\.\d+ +100.00", capsys.readouterr().out)
    nlp = spacy.load(tmp_path / "model-best")
    assert guesses(nlp) == UNSEEN
    assert spans(nlp("a dog in Lisbon"), "places")[0]._.place.country == "PT"


def test_spacy_train_takes_json_lines_and_a_docbin(root, tmp_path):
    lines = [json.dumps({"text": row["text"], "is_animal": int(row["label"] == "Animals")}) for row in ROWS]
    (tmp_path / "train.jsonl").write_text("\n".join(lines), encoding="utf-8")
    docs = list(spacy.blank("en").pipe(["a cow", "a taxi"]))
    docs[0].cats, docs[1].cats = {"1": 1}, {"0": 1}
    DocBin(docs=docs).to_disk(tmp_path / "dev.spacy")
    paths = {"paths.train": str(tmp_path / "train.jsonl"), "paths.dev": str(tmp_path / "dev.spacy")}
    with pytest.raises(GeosocialError, match="it has text, is_animal"):
        train(root / "configs/classifier.cfg", tmp_path, overrides=paths)
    train(root / "configs/classifier.cfg", tmp_path, overrides=paths | {"vars.label_column": "is_animal"})
    assert spacy.load(tmp_path / "model-best").meta["performance"]["cats_macro_f"] == 1


def test_too_few_posts_to_set_some_aside_get_a_clear_error(root, tmp_path):
    path = write_csv(tmp_path / "posts.csv", [ROWS[0], ROWS[-1]])
    with pytest.raises(GeosocialError, match="too few posts"):
        train(root / "configs/classifier.cfg", tmp_path, overrides={"paths.train": path})


def scores_of(capsys, *arguments):
    compare.main(list(arguments))
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines() if line.count(" / ") == 2]
    return {row[0][2:]: [float(cell.split()[0]) for cell in row[1:-1]] for row in rows}


@pytest.mark.parametrize("options", [[], ["--features", "12"]])
def test_the_classic_models_learn_a_plain_rule(tmp_path, capsys, options):
    models = ["naive-bayes", "svm", "random-forest", "logistic-regression"]
    scores = scores_of(capsys, write_csv(tmp_path / "a.csv", ROWS), "--folds", "4", "--models", *models, *options)
    assert list(scores) == models
    assert min(map(min, scores.values())) > 80


def test_holding_out_events_shows_a_model_that_leans_on_their_names(tmp_path, capsys):
    names = ["zorba", "quixel", "brundle", "vexim"]
    rows = [
        {"text": frame.format(name), "label": "ab"[number // 2], "event": name}
        for (number, name), frame in product(enumerate(names), FRAMES)
    ]
    options = ["--folds", "2", "--event-folds", "2", "--models", "svm", "geo_classifier"]
    scores = scores_of(capsys, write_csv(tmp_path / "a.csv", rows * 2), *options)
    assert [shuffled > 80 and held_out < 70 for shuffled, held_out in scores.values()] == [True, True]


def test_too_few_posts_to_compare_get_a_clear_error(tmp_path):
    with pytest.raises(SystemExit, match="at least two classes"):
        compare.main([write_csv(tmp_path / "a.csv", ROWS[:20]), "--models", "svm"])


def test_information_gain_is_mutual_information():
    chance = np.random.default_rng(0)
    present, labels = chance.integers(0, 2, (50, 8)), chance.integers(0, 3, 50)
    expected = mutual_info_classif(present, labels, discrete_features=True)
    assert information_gain(csr_array(present), labels) == pytest.approx(expected)
