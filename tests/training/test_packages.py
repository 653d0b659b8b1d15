import zipfile

import pytest
import spacy
import srsly
from spacy.cli.assemble import assemble_cli
from spacy.cli.package import package as spacy_package
from spacy.cli.train import train
from spacy.lookups import Lookups
from spacy.training import Example
from typer import Typer

from spacy_geosocial.training import package

TEXT = "Water rises in Port Arthur and pls send boats. Trams have stopped in Kraków #floods"
STOCK_ANNOTATION = ["ORTH", "TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


def packaged(pipeline, folder, *options):
    """The pipeline's folder in the wheel."""
    assert package.main(list(map(str, [pipeline, "-o", folder, "--name", "en_mine", *options]))) == 0
    with zipfile.ZipFile(folder / "en_mine-1.0.0-py3-none-any.whl") as wheel:
        wheel.extractall(folder / "site")
    return folder / "site/en_mine/en_mine-1.0.0"


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    """The components of en_core_web_sm, which no package index has, with weights that are all but random."""
    nlp, lemmas = spacy.blank("en"), Lookups()
    for name in ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"):
        nlp.add_pipe(name, config={"parser": {"min_action_freq": 1}, "lemmatizer": {"mode": "lookup"}}.get(name, {}))
    gold = {"tags": ["NN", "VBZ", "NNP"], "heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    examples = [Example.from_dict(nlp.make_doc("Water floods Oslo"), gold | {"entities": [(13, 17, "GPE")]})]
    with nlp.select_pipes(disable="lemmatizer"):
        optimizer = nlp.initialize(lambda: examples)
        nlp.update(examples, sgd=optimizer)
    lemmas.add_table("lemma_lookup", {"boats": "boat"})
    nlp.get_pipe("lemmatizer").initialize(lookups=lemmas)
    nlp.get_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
    nlp.disable_pipe("senter")
    nlp.meta.update(name="stock", author="Its makers", license="MIT")
    folder = tmp_path_factory.mktemp("stock")
    nlp.to_disk(folder)
    (folder / "LICENSE").write_text("The stock pipeline's own terms")
    return folder


def test_a_stock_pipeline_keeps_its_annotations_through_assemble_and_packaging(root, stock, spans, tmp_path):
    command = Typer()
    command.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(assemble_cli)
    arguments = [root / "configs/en_core_web_sm.cfg", tmp_path / "joined", "--paths.base", stock]
    command(list(map(str, arguments)), standalone_mode=False)
    folder = packaged(tmp_path / "joined", tmp_path, "--test", "")
    before, after = spacy.load(stock)(TEXT), spacy.load(folder)(TEXT)
    assert after.to_array(STOCK_ANNOTATION).tolist() == before.to_array(STOCK_ANNOTATION).tolist()
    assert [span._.place.country for span in spans(after, "places")] == ["US", "PL"]
    assert "please" in [token.norm_ for token in after] and after.cats
    assert "The stock pipeline's own terms" in (folder / "LICENSES_SOURCES").read_text(encoding="utf-8")


def test_spacy_package_alone_publishes_the_gazetteer_sources_requirements_and_scores(root, town, tmp_path):
    posts = str(root / "corpus/samples/posts.opennlp")
    settings = {"paths.train": posts, "paths.dev": posts, "components.geo_resolver.gazetteers": [str(town)]}
    train(root / "configs/crf.cfg", tmp_path, overrides=settings)
    spacy_package(tmp_path / "model-best", tmp_path, name="mine", version="1.0.0", create_sdist=False)
    folder = tmp_path / "en_mine-1.0.0"
    meta = srsly.read_json(folder / "meta.json")
    assert [need.split(">=")[0] for need in meta["requirements"]] == ["spacy-geosocial"]
    assert all(source["license"] for source in meta["sources"]) and "ODbL" in str(meta["sources"])
    assert "SPANS_PLACES_F" in (folder / "README.md").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in folder.rglob("*.gaz")] == [town.read_bytes()]


def test_a_wheel_holds_no_path_of_its_maker_and_no_handle_that_was_read(town, tmp_path):
    nlp = spacy.load("spacy_geosocial", config={"components.geo_resolver.gazetteers": [str(town)]})
    private = str(town.parent / "private")
    nlp.config["initialize"].update(vectors=private, init_tok2vec=private)
    nlp.config["corpora"]["train"]["path"] = private
    nlp.config["training"]["logger"] = {"@loggers": "spacy.ConsoleLogger.v3", "output_file": private}
    nlp("@private_handle call 07700900123")
    nlp.to_disk(tmp_path / "mine")
    folder = packaged(tmp_path / "mine", tmp_path, "--licence", "CC BY-SA 4.0")
    content = b"".join(path.read_bytes() for path in (tmp_path / "site").rglob("*") if path.is_file())
    assert not [text for text in ("private_handle", "07700900123", str(town.parent)) if text.encode() in content]
    loaded = spacy.load(folder)
    assert (loaded.get_pipe("geo_resolver").gazetteers, loaded.meta["license"]) == ([town.name], "CC BY-SA 4.0")
    assert loaded(TEXT).to_json() == nlp(TEXT).to_json()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fast", "--name", "my model"], "cannot name a package"),
        (["fast", "--name", "mine", "--version", "first"], "is no version"),
        (["no/such/folder", "--name", "mine"], "no/such/folder"),
        (["fast", "--name", "mine", "--test", "none.conll"], "none.conll"),
    ],
)
def test_bad_input_gets_one_line_and_no_wheel(arguments, cause, tmp_path, capsys):
    assert package.main([*arguments, "-o", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())
