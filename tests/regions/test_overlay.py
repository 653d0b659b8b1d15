"""Regions in a pipeline: laid over it, saved with it, and scored."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy

import spacy_geosocial
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.training import evaluate

TEXTS = ["Crash at High St & 5th Ave", "stuck on #quillamore", "Fire at 125 E Main St", "Snow in Oslo", ""]


def results(docs):
    return [[(span.text, span._.place, span._.confidence) for span in doc.spans["places"]] for doc in docs]


@pytest.fixture(scope="module")
def expected(overlaid, town):
    found = results(map(overlaid(town), TEXTS))
    assert [place.kind for spans in found for _, place, _ in spans] == ["street"] * 3 + ["poi", "city"]
    return found


@pytest.mark.parametrize("trip", ["disk", "bytes", "pickle"])
def test_a_saved_pipeline_has_its_regions_when_their_files_are_gone(overlaid, town, expected, tmp_path, trip):
    copy = shutil.copy(town, tmp_path / "cost$.gaz")
    nlp = overlaid(copy)
    nlp.get_pipe("geo_ruler").add_patterns([{"pattern": "the strip", "id": "osm:way/1"}])
    nlp.to_disk(tmp_path / "saved")
    as_bytes, pickled = nlp.to_bytes(), pickle.dumps(nlp)
    copy.unlink()
    assert len(list(tmp_path.rglob("*.gaz"))) == 1
    loaded = {
        "disk": lambda: spacy.load(tmp_path / "saved"),
        "bytes": lambda: spacy.util.load_model_from_config(nlp.config).from_bytes(as_bytes),
        "pickle": lambda: pickle.loads(pickled),
    }[trip]()
    shutil.rmtree(tmp_path / "saved")
    assert results(loaded.pipe(TEXTS)) == expected
    assert results([loaded("out on the strip")])[0][0][1].name == "North High Street"


def test_several_processes_agree(overlaid, town, expected):
    assert results(overlaid(town).pipe(TEXTS, n_process=2, batch_size=2)) == expected


def test_the_accurate_pipeline_has_them_too(overlaid, town, expected):
    assert results(overlaid(town, model="accurate").pipe(TEXTS)) == expected


@pytest.mark.parametrize("recogniser", ["geo_ruler", "geo_crf"])
def test_a_region_reaches_components_that_were_added_before_it(town, recogniser):
    nlp = spacy.blank("en")
    nlp.add_pipe(recogniser)
    assert not len(nlp("stuck on 45 again").spans["places"])
    nlp.add_pipe("geo_resolver", config={"gazetteers": [str(town)]})
    assert results([nlp("stuck on 45 again")])[0][0][1].name == "I 45"


def test_another_pipeline_is_not_touched(nlp, expected):
    assert all(place is None for _, place, _ in results([nlp(TEXTS[0])])[0])


def test_a_missing_region_is_an_error_at_once_and_changes_nothing(overlaid, town, expected):
    with pytest.raises(spacy_geosocial.GeosocialError, match=r"nowhere\.gaz"):
        overlaid("nowhere.gaz")
    nlp = overlaid(town)
    with pytest.raises(spacy_geosocial.GeosocialError, match=r"nowhere\.gaz"):
        nlp.get_pipe("geo_resolver").add_gazetteers(["nowhere.gaz"])
    assert results(nlp.pipe(TEXTS)) == expected


def test_the_flag_repeats_and_the_run_records_no_folder(geosocial, read_jsonl, town, tmp_path):
    (tmp_path / "sites.csv").write_text("name,lat,lon\nCamp Bravo,37.8,-97.2\n")
    (tmp_path / "posts.csv").write_text("text\nbuses go from Camp Bravo to Verrin Stadium\n")
    geosocial("gazetteer", "build", tmp_path / "sites.csv", "-o", tmp_path / "sites.gaz")
    flags = ["--gazetteer", town, "--gazetteer", tmp_path / "sites.gaz"]
    assert geosocial("annotate", tmp_path / "posts.csv", "-o", tmp_path / "out.jsonl", *flags)[0] == 0
    (record,) = read_jsonl(tmp_path / "out.jsonl")
    assert [mention["place"]["id"][:4] for mention in record["analysis"]["places"]] == ["user", "osm:"]
    run = (tmp_path / "out.jsonl.run.json").read_text(encoding="utf-8")
    assert [about["name"] for about in json.loads(run)["gazetteers"][1:]] == ["town.gaz", "sites.gaz"]
    assert town.parent.name not in run
    _, lines = geosocial("annotate", tmp_path / "out.jsonl", "-o", tmp_path / "again.jsonl", *flags[:2], "-q")
    assert len(lines) == 1 and "'sites.gaz'" in lines[0]


def test_scoring_sets_aside_what_is_not_in_the_area(town, tmp_path, grid):
    def post(text, *mentions):
        places = [{"start": text.index(name), "end": text.index(name) + len(name), **more} for name, more in mentions]
        return json.dumps({"text": text, "places": places})

    far = {"lat": 0, "lon": 0, "km": 1}
    lines = [
        post("Long Street is shut, like Oslo", ("Long Street", {"label": "inLoc"}), ("Oslo", {"label": "outLoc"})),
        post("Fifth Avenue is shut", ("Fifth", {})),
        post("Mill Road is shut", ("Mill Road", far)),
        post("by the big oak", ("big oak", {})),
        post("my house is dry, unlike Long Street", ("my house", {"label": "ambiguous"})),
    ]
    (tmp_path / "gold.jsonl").write_text("\n".join(lines))
    command = [sys.executable, "-m", evaluate.__name__, tmp_path / "gold.jsonl", "--gazetteer", town]
    assert [line.strip() for line in subprocess.check_output(command, text=True).splitlines()[1:]] == [
        "2 exact, 1 partial, 1 missed, 1 spurious, 2 set aside",
        "precision 57.1%, recall 57.1%, F1 57.1%",
        "posts with places: 1 of 4 all right (25.0%)",
        "posts with none: 0 of 1 all right (0.0%)",
    ]


@pytest.mark.parametrize("name", ["columbus", "queens-village"])
def test_invented_posts_on_real_extracts(geosocial, root, tmp_path, name):
    extract = next((root.parent / f"shared/data/osm-{name}").glob("*.pbf"), None) or pytest.skip("no extract")
    assert geosocial("gazetteer", "build", extract, "-o", tmp_path / "real.gaz")[0] == 0
    nlp, posts = (
        load_pipeline("fast", [tmp_path / "real.gaz"]),
        list(evaluate.read_labelled(root / f"corpus/regions/{name}.tuning.jsonl")),
    )
    right = [evaluate.is_right(post, nlp(post.text)) for post in posts]
    assert sum(right) > 0.9 * len(right)
