"""The project's workflows, and spaCy's own commands with our components."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
import spacy
import srsly
from spacy import displacy
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.training import Example
from weasel.util import load_project_config

from spacy_geosocial.training import comparison, split
from spacy_geosocial.training.formats import read_corpus, write_corpus

NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("the network was used")

sys.addaudithook(refuse)
"""
USE_PACKAGE = """
import json, spacy
nlp = spacy.load("en_geosocial_smoke")
doc = nlp("Water is over the kerb on Pinfold Crescent")
print(json.dumps({"places": [[span.text, span._.place.lat] for span in doc.spans["places"]], "meta": nlp.meta}))
"""


@pytest.fixture(scope="module")
def samples(root):
    return root / "corpus/samples/posts.opennlp"


@pytest.fixture(scope="module")
def sets(samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets") / "samples"
    assert split.main([str(samples), "-o", str(folder)]) == 0
    return folder


def texts_of(folder):
    return {name: [post.text for post in read_corpus(folder / f"{name}.spacy")] for name in ("train", "dev", "test")}


def test_smoke_makes_a_wheel_offline_that_installs_and_loads_by_name(root, tmp_path):
    project, site = tmp_path / "project", tmp_path / "site"
    for name in ("configs", "corpus/samples"):
        shutil.copytree(root / name, project / name)
    shutil.copy(root / "project.yml", project)
    site.mkdir()
    (site / "sitecustomize.py").write_text(NO_NETWORK)

    def python(*arguments, folder=tmp_path):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=environment, encoding="utf-8")

    assert re.search(r"SPAN F +[89]\d|SPAN F +100", python("-m", "spacy", "project", "run", "smoke", folder=project))
    (wheel,) = project.glob("packages/*.whl")
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    shutil.rmtree(project)
    used = srsly.json_loads(python("-c", USE_PACKAGE))
    assert used["places"] == [["Pinfold Crescent", pytest.approx(54.0131)]]
    assert used["meta"]["performance"]["spans_places_f"] > 0.8
    assert used["meta"]["requirements"][0].startswith("spacy-geosocial>=")
    names = {source["name"] for source in used["meta"]["sources"]}
    assert {"Labelled posts: posts.opennlp", "Gazetteer: places.csv", "GeoNames"} <= names
    (licences,) = site.glob("en_geosocial_smoke/*/LICENSES_SOURCES")
    assert all(name in licences.read_text(encoding="utf-8") for name in [*names, "IDRISI-RE", "MIT License"])


def test_every_step_names_modules_and_configs_that_exist(root, tmp_path):
    shutil.copy(root / "project.yml", tmp_path)
    scripts = " ".join(line for command in load_project_config(tmp_path)["commands"] for line in command["script"])
    assert [name for name in set(re.findall(r"-m (spacy_geosocial\S*)", scripts)) if not find_spec(name)] == []
    assert [name for name in set(re.findall(r"configs/\w+\.cfg", scripts)) if not (root / name).exists()] == []


def test_a_tenth_is_set_aside_for_each_of_dev_and_test(sets, samples):
    parts = texts_of(sets)
    assert [len(texts) for texts in parts.values()] == [96, 12, 12]
    assert sorted(text for texts in parts.values() for text in texts) == sorted(p.text for p in read_corpus(samples))


def test_a_repost_of_a_test_post_is_not_trained_on(samples, tmp_path, capsys):
    test = tmp_path / "test.opennlp"
    test.write_text("RT @desk: Water is over the kerb on <START:LOC> Cordwain Street <END> and still rising!!\n")
    assert split.main([str(samples), "--test", str(test), "--dev", "", "-o", str(tmp_path / "sets")]) == 0
    parts = texts_of(tmp_path / "sets")
    assert len(parts["test"]) == 1 and not [text for text in parts["train"] + parts["dev"] if "over the kerb" in text]
    assert "left out 1 post" in capsys.readouterr().err


def test_too_few_posts_are_refused_and_nothing_is_written(tmp_path, capsys):
    (tmp_path / "few.opennlp").write_text("Rain in <START:LOC> Oslo <END>\nNo rain here\n")
    assert split.main([str(tmp_path / "few.opennlp"), "-o", str(tmp_path / "sets")]) == 1
    assert "label more posts" in capsys.readouterr().err and not (tmp_path / "sets").exists()


def test_the_sets_never_replace_an_input(sets, capsys):
    before = texts_of(sets)
    assert split.main([str(sets / "train.spacy"), "-o", str(sets)]) == 1
    assert "it is the input" in capsys.readouterr().err and texts_of(sets) == before


def test_the_comparison_scores_within_and_across_corpora_and_trains_only_once(root, sets, tmp_path, capfd):
    other = tmp_path / "sectors.opennlp"
    other.write_text("".join(f"Boston says <START:LOC> go {n} <END> now\n" for n in range(10)))
    write_corpus(read_corpus(other), tmp_path / "sectors/test.spacy")
    config, tests, output = root / "configs/maxent.cfg", [sets, tmp_path / "sectors"], tmp_path / "compared"
    arguments = [f"'{config}' --initialize.components.geo_crf.c2 1", "--train", sets, "--test", *tests, "-o", output]
    written = []
    for _ in range(2):
        assert comparison.main(list(map(str, arguments))) == 0
        written.append((output / "samples/maxent/model-best/meta.json").stat().st_mtime_ns)
        head, _, row = ([cell.strip() for cell in line.split("|")] for line in capfd.readouterr().out.splitlines())
        cells = dict(zip(head, row, strict=True))
        assert (cells["Recogniser"], cells["Trained on"]) == ("maxent", "samples")
        assert float(cells["F1 on samples"]) > 70 and float(cells["F1 on sectors"]) < 20
    assert written[0] == written[1]


def test_the_comparison_finds_a_missing_file_before_it_trains(root, sets, tmp_path, capsys):
    arguments = [root / "configs/crf.cfg", "--train", sets, "--test", tmp_path / "none", "-o", tmp_path / "compared"]
    assert comparison.main(list(map(str, arguments))) == 1
    assert "none/test.spacy" in capsys.readouterr().err and not (tmp_path / "compared").exists()


def test_spacys_cnn_learns_places_that_are_scored_in_both_tables(root, samples, sets, tmp_path, capsys):
    settings = {"paths.train": str(samples), "paths.dev": str(samples), "training.batcher.size": 200}
    settings |= {"training.max_steps": 60, "training.eval_frequency": 60}
    train(root / "configs/cnn.cfg", tmp_path, overrides=settings)
    assert "SPANS_PLAC" in capsys.readouterr().out
    scores = evaluate(str(tmp_path / "model-best"), sets / "test.spacy", spans_key="places", silent=False)
    assert scores["spans_places_f"] > 0.5 and "SPAN F" in capsys.readouterr().out


@pytest.mark.parametrize("config", ["crf", "cnn", "classifier"])
def test_debug_data_reads_the_corpora(root, samples, sets, tmp_path, capsys, config):
    paths = {"paths.train": str(sets / "train.spacy"), "paths.dev": str(sets / "dev.spacy")}
    if config == "classifier":
        rows = [f"{post.text.replace(',', '')},{bool(post.marks)}" for post in read_corpus(samples)]
        (tmp_path / "classes.csv").write_text("\n".join(["text,label", *rows]), encoding="utf-8")
        paths = {"paths.train": str(tmp_path / "classes.csv")}
    debug_data(root / f"configs/{config}.cfg", config_overrides=paths, silent=False)
    printed = capsys.readouterr().out
    assert "Pipeline can be initialized with data" in printed and re.search(r"\n1\d evaluation docs", printed)


def test_the_bundled_pipeline_scores_places(nlp):
    example = Example.from_dict(nlp.make_doc("Floods in Jakarta"), {"entities": [(10, 17, "GPE")]})
    assert nlp.evaluate([example])["spans_places_f"] == 1
    ruler = spacy.blank("en")
    ruler.add_pipe("geo_ruler")
    assert ruler.evaluate([Example(ruler.make_doc(example.text), example.reference)])["spans_places_f"] == 1


@pytest.mark.parametrize("key", ["places", "hashtags", "concepts", "events"])
def test_displacy_draws_each_span_group(nlp, key):
    doc = nlp("<b>Three people trapped</b> in Port Arthur #HoustonFlood")
    page = displacy.render(doc, style="span", options={"spans_key": key}, jupyter=False)
    assert len(doc.spans[key]) and page.count("border-radius: 3px") >= len(doc.spans[key]) and "<b>" not in page
    assert all(span.label_ and span.label_ in page for span in doc.spans[key])
    assert re.search(r"<mark[^>]*>\s*Port Arthur", displacy.render(doc, style="ent", jupyter=False))
