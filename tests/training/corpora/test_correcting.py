import json

import pytest
import spacy

from spacy_geosocial.posts import Post, read_posts
from spacy_geosocial.posts.writers import write_records
from spacy_geosocial.run import annotate
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.training.adapt.__main__ import main as adapt
from spacy_geosocial.training.correct.__main__ import main
from spacy_geosocial.training.formats import Options, read_corpus, write_corpus

TEXTS = [
    "Good morning to you all",
    "Floods in Jakarta, Indonesia",
    "🌊 got word that deal is under water\r\nsays Georgia\n",
    "RT @desk: 🌊 got word that deal is under water\r\nsays Georgia http://t.co/a",
    "Seen at 51.2226, 1.4027",
]


@pytest.fixture
def annotated(nlp, tmp_path):
    posts = [Post(f"p/{number}", text, added={"note": number}) for number, text in enumerate(TEXTS)]
    write_records(annotate(nlp, posts), tmp_path / "posts.jsonl")
    return tmp_path / "posts.jsonl"


@pytest.fixture(autouse=True)
def shared_pipeline(nlp, monkeypatch, request):
    """Loading one for each command would take most of these tests' time."""
    if "region" not in request.node.name:
        monkeypatch.setattr("spacy_geosocial.training.correct.__main__.load_pipeline", lambda *_: nlp)


def names(record):
    return [mention["text"] for mention in record["analysis"]["places"]]


@pytest.mark.parametrize("name", ["brat", "to-correct.jsonl"])
def test_the_least_certain_come_first_and_an_untouched_export_changes_nothing(command, annotated, read_jsonl, name):
    export, merged = annotated.with_name(name), annotated.with_name("merged.jsonl")
    status, told = command(main, "export", annotated, "-o", export)
    assert status == 0 and "4 posts" in told and "left out 1 post: it repeats another" in told
    assert "deal" in next(read_corpus(export, Options(read=1))).text
    assert "may hold corrections" in command(main, "export", annotated, "-o", export)[1]

    assert "give --read N" in command(main, "merge", annotated, export, "-o", merged)[1]
    assert "give --read N" in command(adapt, export, "-o", annotated.with_name("adapted"))[1]
    assert "5 checked, 0 changed" in command(main, "merge", annotated, export, "-o", merged, "--read", "all")[1]
    records = read_jsonl(merged)
    assert [len(record["analysis"].pop("checked")) for record in records] == list(map(len, map(names, records)))
    assert records == read_jsonl(annotated)
    assert "no post that is left to check" in command(main, "export", merged, "-o", annotated.with_name("more"))[1]


@pytest.mark.parametrize("name", ["brat", "to-correct.jsonl"])
def test_only_posts_that_were_changed_or_said_to_be_read_count(command, annotated, read_jsonl, name):
    export, merged = annotated.with_name(name), annotated.with_name("merged.jsonl")
    command(main, "export", annotated, "-o", export)
    if name == "brat":
        next(export.glob("*p_1.ann")).write_text("T1\tLOC 10 17\tJakarta\n")
    else:
        records = [one | {"spans": one["spans"][:1]} if one["id"] == "p/1" else one for one in read_jsonl(export)]
        export.write_text("\n".join(map(json.dumps, records)))
    assert [post.text for post in read_corpus(export)] == [TEXTS[1]]
    told = command(main, "merge", annotated, export, "-o", merged, "--read", 1)[1]
    assert "left out 2 posts: unchanged since the export" in told
    assert ["checked" in record["analysis"] for record in read_jsonl(merged)] == [False, True, True, True, False]
    assert [post.id for post in read_corpus(merged)] == ["p/1", "p/2", "p/3"]
    assert len(list(read_corpus(annotated))) == len(TEXTS)


@pytest.fixture
def merged(command, annotated, marked, tmp_path):
    corrected = ["Good *morning* to you all", "Floods in *Jakarta*, Indonesia", TEXTS[4]]
    write_corpus(map(marked, corrected), tmp_path / "fixed.jsonl")
    assert command(main, "merge", annotated, tmp_path / "fixed.jsonl", "-o", tmp_path / "merged.jsonl")[0] == 0
    return tmp_path / "merged.jsonl"


def test_annotating_again_keeps_what_a_person_settled_unless_the_text_was_edited(geosocial, merged, read_jsonl):
    again = merged.with_name("again.jsonl")
    assert geosocial("annotate", merged, "-o", again)[0] == 0
    assert read_jsonl(again) == read_jsonl(merged)

    merged.write_text(merged.read_text().replace('"Floods in', '"More floods in'))
    assert "1 posts were edited" in str(geosocial("annotate", merged, "-o", again))
    edited = read_jsonl(again)[1]
    assert names(edited) == ["Jakarta", "Indonesia"] and "checked" not in edited["analysis"]


def test_checked_mentions_outlast_a_recogniser_of_spacy():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "Indonesia"}])
    nlp.add_pipe("geo_resolver")
    [record] = annotate(nlp, [Post("1", TEXTS[1], analysis={"checked": [[10, 17]]})])
    assert [mention["place"]["name"] for mention in record["analysis"]["places"]] == ["Jakarta"]


def test_a_name_can_be_corrected_beside_an_added_mention_that_has_no_place(nlp, command, marked, tmp_path):
    write_records(annotate(nlp, [Post("1", "Floods in Jakarta, and the qzx is shut")]), tmp_path / "a.jsonl")
    write_corpus([marked("Floods in *Jakarta*, and the *qzx* is shut")], tmp_path / "fixed.jsonl")
    command(main, "merge", tmp_path / "a.jsonl", tmp_path / "fixed.jsonl", "-o", tmp_path / "b.jsonl")
    (tmp_path / "names.txt").write_text("name Jakarta = Bandung, Indonesia\n")
    [record] = annotate(nlp, read_posts(tmp_path / "b.jsonl"), corrections=Corrections.read(tmp_path / "names.txt"))
    assert names(record) == ["Jakarta", "qzx"] and record["analysis"]["focus"]["name"] == "Bandung"


def test_a_place_that_was_nearly_found_is_a_doubt(command, nlp, tmp_path):
    write_records(
        annotate(nlp, [Post("1", "Floods in Jakarta"), Post("2", "we saw Zorvath today")]), tmp_path / "a.csv"
    )
    command(main, "export", tmp_path / "a.csv", "-o", tmp_path / "b.jsonl", "--limit", 1)
    assert [(post.id, post.marks) for post in read_corpus(tmp_path / "b.jsonl", Options(read=1))] == [("2", [])]


def test_corrections_are_resolved_and_reach_reposts(command, annotated, marked, read_jsonl, tmp_path):
    corrected = [TEXTS[2].replace("deal", "*deal*"), TEXTS[4], "Floods in *Jakarta*, Indonesia"]
    write_corpus(map(marked, corrected), tmp_path / "brat")
    status, told = command(main, "merge", annotated, tmp_path / "brat", "-o", tmp_path / "merged.jsonl")
    before, after = read_jsonl(annotated), read_jsonl(tmp_path / "merged.jsonl")
    assert status == 0 and "4 changed; 2 mentions added" in told
    assert list(map(names, after)) == [[], ["Jakarta"], ["deal"], ["deal"], []] and after[0] == before[0]
    [mention] = after[3]["analysis"]["places"]
    assert mention["added"] and mention["score"] == 1 and TEXTS[3][mention["start"] : mention["end"]] == "deal"
    assert after[3]["analysis"]["focus"] == mention["place"] and mention["place"]["name"] == "Deal"
    assert [mention["start"], mention["end"], "PLACE"] in [concept[:3] for concept in after[3]["analysis"]["concepts"]]
    for old, new in zip(before, after, strict=True):
        assert old | {"analysis": old["analysis"]["classes"]} == new | {"analysis": new["analysis"]["classes"]}
    assert json.loads((tmp_path / "merged.jsonl.run.json").read_text())["counts"]["changed"] == 4


def test_the_area_and_the_region_and_a_named_place_are_those_of_the_earlier_run(
    command, geosocial, marked, read_jsonl, tmp_path
):
    (tmp_path / "own.csv").write_text("name,lat,lon\nThe Big Tent,-27.5,153\n")
    (tmp_path / "in.csv").write_text("text\nmud in Springfield says ipswich\n")
    (tmp_path / "names.txt").write_text("name Springfield = Springfield, Oregon\n")
    region, annotated = ("--gazetteer", tmp_path / "own.gaz"), tmp_path / "posts.jsonl"
    geosocial("gazetteer", "build", tmp_path / "own.csv", "-o", region[1])
    settings = "--area", "Queensland", "--corrections", tmp_path / "names.txt", "--components", "places", *region
    assert geosocial("annotate", tmp_path / "in.csv", "-o", annotated, *settings)[0] == 0
    write_corpus([marked("*mud* in *Springfield* says *ipswich*")], tmp_path / "fixed.jsonl")
    arguments = "merge", annotated, tmp_path / "fixed.jsonl", "-o", tmp_path / "merged.jsonl"
    assert "annotated with own.gaz: give each with --gazetteer" in command(main, *arguments)[1]
    assert command(main, *arguments, *region)[0] == 0
    [record] = read_jsonl(tmp_path / "merged.jsonl")
    assert [mention["place"]["region"] for mention in record["analysis"]["places"][1:]] == ["Oregon", "Queensland"]
    assert "concepts" not in record["analysis"]


@pytest.mark.parametrize(
    ("corrected", "output", "message"),
    [
        (["Floods hit *Jakarta*"], "new.jsonl", "fixed.jsonl, line 1: no annotated post has this text"),
        (["*Good* morning", "Good *morning*"], "new.jsonl", "line 2: the same text has other places in"),
        (TEXTS[:1], "posts.jsonl", "it is the input"),
        (TEXTS[:1], "fixed.jsonl", "it is the input"),
        (TEXTS[:1], "new.spacy", "choose another format"),
    ],
)
def test_a_fault_writes_nothing(command, annotated, marked, tmp_path, corrected, output, message):
    write_corpus(map(marked, corrected), tmp_path / "fixed.jsonl")
    status, told = command(main, "merge", annotated, tmp_path / "fixed.jsonl", "-o", tmp_path / output)
    assert status == 1 and message in told and len(list(tmp_path.iterdir())) == 2


def test_posts_that_were_not_annotated_are_refused(command, tmp_path):
    (tmp_path / "in.csv").write_text("text\nFloods in Jakarta\n")
    assert "give an output of" in command(main, "export", tmp_path / "in.csv", "-o", tmp_path / "brat")[1]
