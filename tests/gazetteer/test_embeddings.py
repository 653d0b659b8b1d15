import numpy as np
import pytest
from gensim.models import KeyedVectors

from spacy_geosocial.cli import main
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.embeddings import PlaceVectors
from spacy_geosocial.gazetteer.place import km_between


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    options = ["-o", folder / "nz.vectors", "--word2vec", folder / "nz.txt", "--area", "New Zealand"]
    assert main(["gazetteer", "embed", *map(str, options)]) == 0
    return folder


def test_they_are_unit_vectors_whose_product_falls_with_distance(folder):
    vectors, towns = PlaceVectors(folder / "nz.vectors"), world().within(world().country("NZ"), "city")
    assert len(vectors) == len(towns)
    assert (vectors[towns[0].id].shape, np.linalg.norm(vectors[towns[0].id])) == ((100,), pytest.approx(1))
    km, product = np.array([(km_between(a, b), vectors[a.id] @ vectors[b.id]) for a in towns[::9] for b in towns]).T
    means = [product[(low < km) & (km <= high)].mean() for low, high in ((0, 10), (10, 50), (50, 200), (200, 2000))]
    assert means == sorted(means, reverse=True)
    assert vectors.about["neighbours"]["kept"] > 0.4


def test_the_export_is_word2vec(folder):
    exported, town = KeyedVectors.load_word2vec_format(folder / "nz.txt"), world().find("Dunedin")[0]
    assert exported[town.id] == pytest.approx(PlaceVectors(folder / "nz.vectors")[town.id], abs=1e-5)


def test_nearest_takes_a_name_among_the_embedded_towns(folder, capsys):
    assert main(["gazetteer", "nearest", str(folder / "nz.vectors"), "hastings", "-n", "3"]) == 0
    header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    assert [(row[header.index("country")], float(row[header.index("km")]) < 50) for row in rows] == [("NZ", True)] * 3


def test_a_seed_gives_the_same_file(folder, geosocial):
    geosocial("gazetteer", "embed", "-o", folder / "again.vectors", "--area", "New Zealand")
    assert (folder / "again.vectors").read_bytes() == (folder / "nz.vectors").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nearest", "nz.vectors", "Nairobi"], "no town with a vector"),
        (["nearest", "nz.txt", "Dunedin"], "cannot open"),
        (["embed", "-o", "few.vectors", "--min-population", "20000000"], "20 are needed"),
        (["embed", "-o", "same", "--word2vec", "same"], "the same file"),
    ],
)
def test_bad_arguments_get_one_line(folder, geosocial, monkeypatch, arguments, cause):
    monkeypatch.chdir(folder)
    status, (line,) = geosocial("gazetteer", *arguments)
    assert (status, cause in line) == (1, True)
