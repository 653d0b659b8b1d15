"""These need the `transformers` extra, and download a small encoder."""

import subprocess
import sys
import zipfile

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin, Span

from spacy_geosocial import GeosocialError
from spacy_geosocial.training import package

pytest.importorskip("spacy_transformers")

TEXT = "smoke at sector 77 with Boston"


@pytest.fixture(scope="module")
def trained(root, tmp_path_factory):
    """On entities from another tokenizer, which disagree with the bundled weights."""
    folder, stock, docs = tmp_path_factory.mktemp("trained"), spacy.blank("en"), []
    for number in range(24):
        doc = stock(f"{('meet', 'wait', 'fire', 'help')[number % 4]} at sector {number} with Boston")
        doc.set_ents([Span(doc, 2, 4, "GPE"), Span(doc, 5, 6, "PERSON")])
        docs.append(doc)
    DocBin(docs=[*docs, stock("")]).to_disk(folder / "data.spacy")
    settings = {
        "paths.train": folder / "data.spacy",
        "paths.dev": folder / "data.spacy",
        "components.geo_transformer.model.name": "sentence-transformers/all-MiniLM-L6-v2",
        "training.max_steps": 40,
        "training.eval_frequency": 40,
        "training.optimizer.learn_rate.warmup_steps": 2,
        "training.optimizer.learn_rate.initial_rate": 0.0005,
    }
    options = [f"--{name}={value}" for name, value in settings.items()]
    command = [sys.executable, "-m", "spacy", "train", root / "configs/transformer.cfg", "-o", folder, *options]
    subprocess.run(command, check=True)
    return folder / "model-last"


def test_spacy_train_fits_the_users_own_places(trained):
    nlp = spacy.load(trained)
    assert nlp.meta["performance"]["spans_places_f"] == 1
    assert [[entity.text for entity in doc.ents] for doc in nlp.pipe([TEXT, ""])] == [["sector 77"], []]


def test_its_export_gives_the_same_places_from_a_smaller_file(trained, tmp_path):
    subprocess.run([sys.executable, "-m", "spacy_geosocial.training.export", trained, tmp_path], check=True)
    before, after, text = spacy.load(trained), spacy.load(tmp_path), ". ".join([TEXT] * 3)
    assert [entity.text for entity in after(text).ents] == [entity.text for entity in before(text).ents] != []
    assert after.get_pipe_config("geo_transformer")["model"] is None
    sizes = [(folder / "geo_transformer/transformer").stat().st_size for folder in (tmp_path, trained)]
    assert sizes[0] < sizes[1] / 3


def test_its_wheel_needs_no_pytorch_and_credits_the_encoder(trained, tmp_path):
    assert "spacy-geosocial[transformers]" in spacy.util.get_model_meta(trained)["requirements"]
    assert package.main([str(trained), "-o", str(tmp_path), "--name", "mine"]) == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    nlp = spacy.load(tmp_path / "en_mine/en_mine-1.0.0")
    assert [need.split(">=")[0] for need in nlp.meta["requirements"]] == ["spacy-geosocial", "spacy"]
    assert nlp.get_pipe("geo_transformer").model is None and "all-MiniLM-L6-v2" in str(nlp.meta["sources"])
    assert [entity.text for entity in nlp(TEXT).ents] == ["sector 77"]


def test_the_bilstm_learns_places_and_requires_pytorch(root, tmp_path):
    settings = dict.fromkeys(["paths.train", "paths.dev"], str(root / "corpus/samples/posts.opennlp"))
    settings |= {"training.max_steps": 60, "training.eval_frequency": 60, "training.batcher.size": 200}
    train(root / "configs/bilstm.cfg", tmp_path, overrides=settings)
    meta = spacy.load(tmp_path / "model-best").meta
    assert meta["performance"]["spans_places_f"] > 0.5 and "torch" in meta["requirements"]


def test_averaging_meets_halfway(trained):
    from spacy_geosocial.training.export import average

    one, other = (spacy.load(trained).get_pipe("geo_transformer").model for _ in range(2))
    weights, head = one.layers[0].transformer.pooler.dense.bias.data, one.layers[2].get_param("b").copy()
    before = weights.clone()
    other.layers[0].transformer.pooler.dense.bias.data += 2
    other.layers[2].set_param("b", head + 4)
    average(one, other)
    assert (weights - before).numpy() == pytest.approx(1, abs=1e-5)
    assert one.layers[2].get_param("b") - head == pytest.approx(2)


def test_a_pipeline_with_nothing_to_export_is_refused():
    from spacy_geosocial.training.export import export

    with pytest.raises(GeosocialError, match="no geo_transformer"):
        export(spacy.load("spacy_geosocial"))
