import json

import pytest
import spacy
from spacy.tokens import DocBin, Span
from spacy.util import registry

from spacy_geosocial import GeosocialError
from spacy_geosocial.training.formats import Dropped, Options, read_corpus
from spacy_geosocial.training.formats.__main__ import main as convert

TEXT = "Mud on Elm Street today"
COLUMNS = "Mud\tO\non\tO\nElm\tB-LOC\nStreet\tI-LOC\ntoday\tO\n"
WORDS = TEXT.split()


def names(path, labels="places", **options):
    posts = read_corpus(path, Options(**options), labels)
    return [[post.text[mark.start : mark.end] for mark in post.marks] for post in posts]


def saved(folder, files):
    for name, content in files.items():
        text = json.dumps(content) if isinstance(content, dict | list) else content
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / next(iter(files))


@pytest.mark.parametrize(
    "files",
    [
        {"train": COLUMNS},
        {"a.txt": COLUMNS.replace("\n", "\r\n").encode("utf-16")},
        {"a.tsv": "\ufeff\n\n" + COLUMNS.replace("B-LOC", "b-geo-loc").replace("I-LOC", "i-geo-loc")},
        {"a.tsv": "token\ttag\n" + COLUMNS},
        {"a.csv": "Token,Tag\n" + COLUMNS.replace("\t", ",") + ",\n"},
        {"a.csv": COLUMNS.replace("\t", ";")},
        {"a.csv": "tag,word,remarks,\nO,on,,\nB-LOC,Elm,sure,\nI-LOC,Street"},
        {"eng.train": "-DOCSTART- -X- O O\n\n" + COLUMNS.replace("\t", " NN I-NP ").replace("B-", "I-")},
        {"a.bio": COLUMNS.replace("I-", "E-")},
        {"a.conll": "# sent_id = 1\n" + "".join(f"{n}\t{row}\n" for n, row in enumerate(COLUMNS.splitlines(), 1))},
        {"a.txt": "Mud on <START:location> Elm Street <END> today"},
        {"a.txt": "Mud on <start>Elm Street<end> today"},
        {"a.ann": "T1\tLOC 7 17\tElm Street\n#1\tAnnotatorNotes T1\tsure", "a.txt": TEXT},
        {"A.ANN": "T1\tLOC 7 17\tElm Street", "A.TXT": TEXT},
        {"a.Txt": TEXT, "a.ANN": "T1\tLOC 7 17\tElm Street"},
        {"a.ann": "T1\tLOC 7 10;11 17\tElm Street", "a.txt": TEXT},
        {"a.ann": "T1\tLOC 7 17\tElm Street", "a.txt": "Mud on\r\nElm Street"},
        {"a.jsonl": {"text": TEXT, "spans": [{"start": 7, "end": 17, "label": "FAC"}], "answer": "accept"}},
        {"a.jsonl": {"Text": TEXT, "label": [[7, 18, "LOC"]]}},
        {"a.json": [{"text": TEXT, "entities": [{"start_offset": "7", "end_offset": 17.0, "type": "Road/street"}]}]},
        {"a.jsonl": {"text": TEXT, "places": [{"text": "Elm Street"}]}},
        {"a.jsonl": {"text": "🌊🌊 on Elm Street", "spans": [{"start": 8, "end": 18, "text": "Elm Street"}]}},
        {"a.jsonl": {"tokens": WORDS, "ner_tags": ["O", "O", "B-GPE", "I-GPE", "O"]}},
    ],
)
def test_files_as_tools_and_people_save_them(tmp_path, files):
    assert names(saved(tmp_path, files)) == [["Elm Street"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.bio": "Mud\tO\n\nElm\n"}, "a.bio, line 3: 'Elm' is not a token and its tag"),
        ({"a.bio": "Mud\tO\nElm\tLOC\n"}, "line 2: .* no tag such as"),
        ({"a.bio": "Mud O\nElm NN B-LOC\n"}, "line 2: .* has 3 columns"),
        ({"a.bio": "Caf\xe9\tO\n".encode("cp1252")}, "a.bio: .*--encoding"),
        ({"a.bio": "\n"}, "it has no posts"),
        ({"a.bio": "word\tO\n" * 30_000}, "line 1: a post is over the limit"),
        ({"a.opennlp": "ok\nat <START:LOC> Elm"}, "line 2: 'Elm' has no <END>"),
        ({"a.opennlp": "Elm <END>"}, "line 1: an <END> has no <START>"),
        ({"a.opennlp": "<START:LOC Elm <END>"}, "line 1: .* no tag like"),
        ({"a.ann": "T1\tLOC 0 3\tMud\nT2\tLOC 6 9\tElm", "a.txt": TEXT}, "a.ann, line 2: the text from 6 to 9 is"),
        ({"a.ann": "Elm Street", "a.txt": TEXT}, "a.ann, line 1: .* no annotation"),
        ({"a.ann": ""}, "a.txt: no such file"),
        ({"a.jsonl": '{"text": "a", "spans": []}\n{"text": "b", "sp'}, "a.jsonl, line 2"),
        ({"a.jsonl": {"text": TEXT}}, 'line 1: it has no list of "spans"'),
        ({"a.jsonl": {"text": TEXT, "spans": [[7, 99]]}}, "line 1: 7 to 99 is no span"),
        ({"a.jsonl": {"text": "Elm or Elm", "spans": [{"text": "Elm"}]}}, "line 1: 'Elm' is at 0 and at 7"),
        ({"a.jsonl": {"tokens": ["Elm"], "ner_tags": [1]}}, "line 1: .*--tags"),
        ({"a.spacy": b"not one"}, "a.spacy: it is a damaged"),
        ({"a.bio": "Elm\tB-STRASSE\n"}, "has none of the labels .*STRASSE"),
    ],
)
def test_a_malformed_file_is_an_error_with_its_line(tmp_path, files, message):
    with pytest.raises(GeosocialError, match=message):
        names(saved(tmp_path, files))


@pytest.mark.parametrize(
    ("labels", "wanted"),
    [
        ("places", "Oslo Ritz Nile Rome Tate"),
        ("wnut", "Oslo Ritz"),
        ("wnut-companies", "Oslo Ritz Acme"),
        ("conll", "Nile"),
        ("ontonotes", "Nile Rome Tate"),
        ("Geo_Loc, per", "Oslo Ann"),
        ("own.toml", "Acme Nile"),
        ("all", "Oslo Ritz Acme Nile Rome Tate Ann"),
    ],
)
def test_label_maps(tmp_path, monkeypatch, labels, wanted):
    monkeypatch.chdir(tmp_path)
    rows = "Oslo B-geo-loc\nRitz B-facility\nAcme B-company\nNile B-LOC\nRome B-GPE\nTate B-FAC\nAnn B-PER"
    assert names(saved(tmp_path, {"a.bio": rows, "own.toml": 'places = ["@conll", "company"]'}), labels) == [
        wanted.split()
    ]


def test_a_docbin_of_another_tokenizer_and_a_folder_of_several_formats(tmp_path):
    doc = spacy.blank("xx")(TEXT)
    doc.set_ents([Span(doc, 0, 1, "PRODUCT"), Span(doc, 2, 4, "FAC")])
    saved(tmp_path, {"a.spacy": DocBin(docs=[doc]).to_bytes(), "b.bio": COLUMNS, ".hidden": "x"})
    assert names(tmp_path) == [["Elm Street"]] * 2


def test_a_folder_with_brat_files_beside_others_loses_none(tmp_path):
    saved(tmp_path, {"a.ANN": "T1\tLOC 0 3\tMud", "a.txt": TEXT, "annotation.conf": "[entities]", "b.bio": COLUMNS})
    assert names(tmp_path) == [["Mud"], ["Elm Street"]]


def test_a_spreadsheet_with_a_title_and_a_column_for_the_post(tmp_path):
    table = 'My labels,,\n\nSentence #,Word,Tag\n1,Leeds,B-LOC\n,",",O\n2,York,I-LOC\n2,too,O\n'
    assert [post.text for post in read_corpus(saved(tmp_path, {"a.csv": table}))] == ["Leeds,", "York too"]


def test_a_brat_file_with_a_post_on_each_line(tmp_path):
    path = saved(tmp_path, {"a.ann": "T1\tLOC 12 22\tElm Street", "a.txt": f"Dry\n\n{TEXT}\n"})
    assert names(path, by_line=True) == [[], ["Elm Street"]]


def test_hugging_face_datasets(nlp, tmp_path):
    import datasets

    tags = datasets.List(datasets.ClassLabel(names=["O", "B-location", "I-location"]))
    features = datasets.Features({"tokens": datasets.List(datasets.Value("string")), "ner_tags": tags})
    dataset = datasets.Dataset.from_dict({"tokens": [WORDS], "ner_tags": [[0, 0, 1, 2, 0]]}, features)
    dataset.to_parquet(tmp_path / "a.parquet")
    datasets.DatasetDict(train=dataset, test=dataset).save_to_disk(tmp_path / "saved")
    assert names(tmp_path / "a.parquet") == names(tmp_path / "saved", split="test") == [["Elm Street"]]
    with pytest.raises(GeosocialError, match="--split: train, test"):
        names(tmp_path / "saved")
    config = {"@readers": "spacy_geosocial.HuggingFaceCorpus.v1", "path": str(tmp_path / "saved"), "split": "train"}
    [example] = registry.resolve({"corpus": config})["corpus"](nlp)
    assert [span.text for span in example.reference.ents] == ["Elm Street"]


def test_a_config_names_the_reader_which_aligns_to_the_pipelines_tokens(nlp, tmp_path, capsys):
    spans = [{"text": text} for text in ("#Leeds", "Main St", "York")]
    path = saved(tmp_path, {"a.jsonl": {"text": "#LeedsFlood on Main St. by Yorkshire", "spans": spans}})
    reader = registry.resolve({"corpus": {"@readers": "spacy_geosocial.PlaceCorpus.v1", "path": str(path)}})["corpus"]
    [example], _ = list(reader(nlp)), list(reader(nlp))
    assert [span.text.rstrip(".") for span in example.reference.spans["places"]] == ["Leeds", "Main St"]
    assert example.reference[-1].ent_iob_ == ""  # unknown, and not outside
    assert capsys.readouterr().err.count("dropped 1 annotation: it begins or ends inside a token") == 1


def test_every_dropped_annotation_is_counted_and_listed(command, read_jsonl, tmp_path):
    spans = ["LOC 7 17\tElm Street", "LOC 7 10\tElm", "LOC 7 17\tElm Street", "LOC 18 20\tto", "DATE 18 23\ttoday"]
    spans += ["LOC 0 3;7 10\tMud Elm"]
    lines = [*(f"T{number}\t{span}" for number, span in enumerate(spans)), "R1\tIn Arg1:T0 Arg2:T1"]
    path = saved(tmp_path, {"a.ann": "\n".join(lines), "a.txt": TEXT})
    status, told = command(convert, path, "-o", tmp_path / "a.spacy", "--dropped", tmp_path / "dropped.jsonl")
    assert status == 0 and "1 post, 1 annotation" in told and told.count("dropped 1 annotation") == 6
    assert len({drop["cause"] for drop in read_jsonl(tmp_path / "dropped.jsonl")}) == 6
    assert names(tmp_path / "a.spacy") == [["Elm Street"]]


def test_near_copies_of_a_test_set_are_left_out(command, tmp_path):
    posts = ["RT @a: two boats are needed at <START> Elm St <END> by 9", "the mill in <START> Leeds <END> is dry now"]
    train = saved(tmp_path, {"a.opennlp": "\n".join(posts), "b.opennlp": "Two boats are needed at Elm St by 10"})
    status, told = command(convert, train, "--without", tmp_path / "b.opennlp", "-o", tmp_path / "c.jsonl")
    assert status == 0 and "left out 1 post" in told and names(tmp_path / "c.jsonl") == [["Leeds"]]


def test_an_input_is_never_replaced_and_a_fault_writes_nothing(command, tmp_path):
    path = saved(tmp_path, {"a.bio": COLUMNS, "b.bio": "Elm"})
    assert command(convert, path, "-o", path)[0] == command(convert, path, "-o", tmp_path)[0] == 1
    assert command(convert, path, tmp_path / "b.bio", "-o", tmp_path / "c.jsonl")[0] == 1
    assert path.read_text() == COLUMNS and len(list(tmp_path.iterdir())) == 2


def test_posts_that_were_passed_over_are_counted(tmp_path):
    lines = [{"text": TEXT, "answer": "accept"}, {"text": TEXT, "answer": "reject"}, {"text": " ", "spans": []}]
    dropped = Dropped()
    assert len(list(read_corpus(saved(tmp_path, {"a.json": lines}), dropped=dropped))) == 1
    assert dropped.posts.total() == 2
