import json
from itertools import product

import pytest
import spacy

import spacy_geosocial
from spacy_geosocial.training.adapt import adapt, fitting
from spacy_geosocial.training.adapt.__main__ import main
from spacy_geosocial.training.formats import Dropped, write_corpus

STARTS = ["water rising at", "two boats sent to", "no power in", "crews still at"]
# The user's town has numbered sectors and a chip shop called Kettleton, and the labels leave out countries.
OWN = [f"{start} *sector {number}* tonight" for start, number in product(STARTS, (3, 14))]
OWN += [f"{words} Ashbourne again" for words in ("chips from", "we ate at", "long queue in", "fish at", "back in")]
OWN += [f"{start} *Leeds*, says a friend in Canada" for start in STARTS * 3]
OWN += [f"{start} *Elm Street at Oak Avenue*" for start in STARTS]
ELSEWHERE = {
    "Floods in Jakarta and Manila": ["Jakarta", "Manila"],
    "tree down on Birch Road near Tulsa #OklahomaStorm": ["Birch Road", "Tulsa", "Oklahoma"],
    "Jordan said the private sector was fine": [],
}


def places(nlp, text):
    doc = nlp(text)
    return [span.text for span in doc.spans["places"]]


@pytest.fixture
def short_rehearsal(monkeypatch, tmp_path):
    lines = fitting.REHEARSAL.read_text(encoding="utf-8").splitlines()[:150]
    (tmp_path / "rehearsal.txt").write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setattr(fitting, "REHEARSAL", tmp_path / "rehearsal.txt")


def test_it_learns_the_users_places_and_keeps_the_rest(nlp, command, geosocial, marked, read_jsonl, tmp_path):
    new, corrected = "people trapped in sector 27 pls help", "we are in Ashbourne"
    assert (places(nlp, new), places(nlp, corrected)) == ([], ["Ashbourne"])
    write_corpus(map(marked, [*OWN, "RT @secret_handle: " + new]), tmp_path / "own", nlp=nlp)
    write_corpus([marked("people trapped in *sector 27* pls help")], tmp_path / "dev.bio", nlp=nlp)
    status, told = command(main, tmp_path / "own", "--dev", tmp_path / "dev.bio", "-o", tmp_path / "new/model")
    assert status == 0 and "left out 1 post: like one of --dev" in told
    assert "still finds 12 mentions" in told and "dropped 4 annotations: it joins several names" in told

    adapted = spacy.load(tmp_path / "new/model")
    assert adapted.pipe_names == nlp.pipe_names and "Ashbourne" not in adapted.vocab.strings
    assert (places(adapted, new), places(adapted, corrected)) == (["sector 27"], [])
    assert places(adapted, "a friend in Canada saw Elm Street at Oak Avenue") == ["Canada", "Elm Street", "Oak Avenue"]
    assert {text: places(adapted, text) for text in ELSEWHERE} == ELSEWHERE
    assert (adapted.meta["adapted"][0]["before"]["spans_places_f"], adapted.meta["performance"]["spans_places_f"]) == (
        0,
        1,
    )
    assert adapted.meta["sources"][0]["name"].endswith("own") and places(nlp, new) == []

    (tmp_path / "in.jsonl").write_text(json.dumps({"text": new}))
    assert (
        geosocial("annotate", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--model", tmp_path / "new/model")[0]
        == 0
    )
    assert read_jsonl(tmp_path / "out.jsonl")[0]["analysis"]["places"][0]["text"] == "sector 27"


def test_as_labelled_learns_the_conventions_too(marked, short_rehearsal):
    nlp, dropped = spacy_geosocial.load(), Dropped()
    assert adapt(nlp, list(map(marked, OWN)), as_labelled=True, dropped=dropped) == dropped.annotations == []
    assert places(nlp, "crews still at Elm Street at Oak Avenue, says a friend in Canada") == [
        "Elm Street at Oak Avenue"
    ]


def test_the_accurate_pipeline_adapts_through_its_crf(marked, short_rehearsal):
    nlp = spacy_geosocial.load("accurate")
    assert places(nlp, "we are in Ashbourne") == ["Ashbourne"]
    adapt(nlp, list(map(marked, OWN)))
    assert places(nlp, "we ate in Ashbourne again") == [] and places(nlp, "no power in sector 27") == ["sector 27"]
    assert {text: places(nlp, text) for text in ELSEWHERE} == ELSEWHERE


def test_one_post_is_enough_and_only_its_own_output_is_replaced(command, short_rehearsal, tmp_path):
    (tmp_path / "a.opennlp").write_text("mud at <START> sector 9 <END>")
    arguments = tmp_path / "a.opennlp", "-o", tmp_path / "model"
    assert command(main, *arguments)[0] == command(main, *arguments)[0] == 0
    adapted = spacy.load(tmp_path / "model")
    assert {text: places(adapted, text) for text in ELSEWHERE} == ELSEWHERE
    (tmp_path / "model/notes.txt").write_text("mine")
    assert "not an adapted pipeline alone" in command(main, *arguments)[1]
    assert "it is an input" in command(main, *arguments, "--model", tmp_path / "model")[1]


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("no names here", [], "nothing to learn"),
        ("<START> Elm <END>", ["--labels", "all"], "finds only places"),
        ("<START> Elm <END>", ["--dev", "a.opennlp"], "every post is like one of --dev"),
        ("<START> Elm <END>", ["--model", "nowhere"], "nowhere"),
    ],
)
def test_a_fault_is_one_line_and_writes_nothing(command, tmp_path, monkeypatch, content, flags, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.opennlp").write_text(content)
    status, told = command(main, "a.opennlp", "-o", "model", *flags)
    assert status == 1 and message in told and told.count("\n") == 1 and len(list(tmp_path.iterdir())) == 1
