import csv
import json
import subprocess
import sys

import pytest

from spacy_geosocial.cli import main
from spacy_geosocial.posts import read_posts

POSTS = """id,time,text,note
1234567890123456789,2024-03-25 12:30,🔥 Fire near Lisbon #PortoFire,kept
2,,"=1+1 all quiet",
"""


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(POSTS, encoding="utf-8")
    return path


def test_jsonl(geosocial, posts, read_jsonl):
    output = posts.with_name("out.jsonl")
    assert geosocial("annotate", posts, "-o", output) == (
        0,
        [
            "geosocial: the posts have no clear centre, so no area is used",
            "geosocial: the text is the column 'text'; 2 mentions of places, 2 of them located",
            f"{output}: 2 read, 2 written, 0 filtered, 0 rejected",
        ],
    )
    first, second = read_jsonl(output)
    assert (first["id"], first["time"], first["source"]["note"]) == (
        "1234567890123456789",
        "2024-03-25T12:30:00Z",
        "kept",
    )
    assert first["analysis"]["version"] == 1
    assert first["analysis"]["hashtags"][0]["words"] == ["Porto", "Fire"]
    found = [(first["text"][m["start"] : m["end"]], m["place"]["country"]) for m in first["analysis"]["places"]]
    assert found == [("Lisbon", "PT"), ("Porto", "PT")]
    assert (first["analysis"]["places"][0]["relation"], first["analysis"]["focus"]["name"]) == ("near", "Lisbon")
    assert (second["time"], second["analysis"]["places"]) == (None, [])
    run = json.loads(posts.with_name("out.jsonl.run.json").read_text(encoding="utf-8"))
    assert (run["settings"]["input"], run["gazetteers"][0]["name"], run["counts"]["written"]) == (
        "posts.csv",
        "world",
        2,
    )


def test_output_is_an_input_and_loses_nothing(geosocial, posts, read_jsonl):
    once, twice = posts.with_name("once.jsonl"), posts.with_name("twice.jsonl")
    geosocial("annotate", posts, "-o", once)
    records = read_jsonl(once)
    records[0]["analysis"]["mood"] = {"fear": 1}
    records[0]["checked"] = True
    records[1] |= {"geotag": {"lat": 1.5, "lon": 2.5}, "profile": "Oslo"}
    once.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    geosocial("annotate", once, "-o", twice)
    assert read_jsonl(twice) == records


def test_csv_output_reads_back_as_what_it_was_made_from(geosocial, posts, read_jsonl):
    geosocial("annotate", posts, "-o", posts.with_name("direct.jsonl"))
    geosocial("annotate", posts, "-o", posts.with_name("out.csv"))
    geosocial("annotate", posts.with_name("out.csv"), "-o", posts.with_name("again.jsonl"))
    assert read_jsonl(posts.with_name("again.jsonl")) == read_jsonl(posts.with_name("direct.jsonl"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["-o", "data.csv"], "end in .html"), (["-o", "a.html", "--model", "numpy"], "no spaCy pipeline")],
)
def test_a_report_refuses_a_wrong_name(geosocial, posts, monkeypatch, options, cause):
    monkeypatch.chdir(posts.parent)
    status, (line,) = geosocial("report", posts, *options)
    assert (status, cause in line) == (1, True)


def test_csv_is_safe_in_a_spreadsheet(geosocial, posts):
    geosocial("annotate", posts, "-o", posts.with_name("out.csv"))
    with posts.with_name("out.csv").open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert (first["id"], first["id_text"], first["places"]) == (
        "1234567890123456789",
        "id 1234567890123456789",
        "Lisbon; Porto",
    )
    assert (first["place_name"], round(float(first["lon"]))) == ("Lisbon", -9)
    assert (second["text"], json.loads(second["source"])["text"]) == ("'=1+1 all quiet", "=1+1 all quiet")


def test_geojson_keeps_the_posts_with_no_place(geosocial, posts):
    geosocial("annotate", posts, "-o", posts.with_name("out.geojson"))
    lisbon, _, quiet = json.loads(posts.with_name("out.geojson").read_text(encoding="utf-8"))["features"]
    assert [round(degrees) for degrees in lisbon["geometry"]["coordinates"]] == [-9, 39]
    assert (lisbon["properties"]["place_name"], quiet["geometry"], quiet["properties"]["id"]) == ("Lisbon", None, "2")


def test_bad_records_go_to_a_file_and_half_an_emoji_is_kept(geosocial, tmp_path, read_jsonl):
    source, output, rejects = tmp_path / "in.jsonl", tmp_path / "out.jsonl", tmp_path / "out.jsonl.rejects.jsonl"
    good = '{"id": "3.4E+17", "text": "Snow in Oslo \\ud83d"}\n'
    source.write_text(good + '{"text": "cut')
    status, lines = geosocial("annotate", source, "-o", output, "--quiet")
    assert (status, len(lines), "rounded" in lines[0], str(rejects) in lines[1]) == (0, 2, True, True)
    assert [(reject["position"], reject["record"]) for reject in read_jsonl(rejects)] == [(2, '{"text": "cut')]
    assert [(post["text"][-1], post["source"]) for post in read_jsonl(output)] == [("\ufffd", json.loads(good))]
    source.write_text(good)
    geosocial("annotate", source, "-o", output)
    assert not rejects.exists()


@pytest.mark.parametrize(("command", "output"), [("annotate", "out.jsonl"), ("report", "out.html")])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        (b"id,text\n", "no posts"),
        (b"id,kind\n1,text\n", "no text column among 'id', 'kind': name it with --text-column"),
        (b'{"id": 1}\n', "no text column"),
        (b"PK\x03\x04rest", "cut off or damaged"),
        (b"abc\0\1\2def", "binary"),
        (b"text\n" + b"fine\n" * 5000 + b"caf\xe9\n", "--encoding"),
        (b"text\n" + b"a" * 10_000_001, "over the limit"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_gets_one_line_and_changes_nothing(geosocial, tmp_path, command, output, content, cause):
    if content is not None:
        (tmp_path / "in.csv").write_bytes(content)
    (tmp_path / output).write_text("earlier")
    status, lines = geosocial(command, tmp_path / "in.csv", "-o", tmp_path / output, "--quiet")
    assert (status, len(lines)) == (1, 1)
    assert cause in lines[0] and "in.csv" in lines[0]
    assert {path.name for path in tmp_path.iterdir()} <= {"in.csv", output}
    assert (tmp_path / output).read_text() == "earlier"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("posts.csv", "it is the input"),
        ("link.csv", "it is the input"),
        ("no/out.csv", "does not exist"),
        ("out.txt", "--format"),
    ],
)
def test_a_bad_output_is_refused(geosocial, posts, output, cause):
    posts.with_name("link.csv").symlink_to(posts)
    status, (line,) = geosocial("annotate", posts, "-o", posts.parent / output)
    assert (status, cause in line, posts.read_text(encoding="utf-8")) == (1, True, POSTS)


def test_a_saved_pipeline_can_be_named(geosocial, posts, read_jsonl):
    import spacy

    nlp = spacy.load("spacy_geosocial")
    nlp.get_pipe("geo_ruler").add_patterns([{"pattern": "all quiet"}])
    nlp.to_disk(posts.with_name("mine"))
    geosocial("annotate", posts, "-o", posts.with_name("out.jsonl"), "--model", posts.with_name("mine"))
    assert read_jsonl(posts.with_name("out.jsonl"))[1]["analysis"]["places"][0]["text"] == "all quiet"


def test_help_does_not_wait_for_spacy():
    printed = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "spacy_geosocial", "-h"], capture_output=True, text=True
    )
    assert "annotate" in printed.stdout and "numpy" not in printed.stderr


def test_the_cleaned_text_and_the_odd_words_are_written(geosocial, read_jsonl, tmp_path):
    (tmp_path / "posts.csv").write_text("text\npls help Tacloban #staysafe\n")
    assert geosocial("annotate", tmp_path / "posts.csv", "-o", tmp_path / "out.jsonl")[0] == 0
    assert read_jsonl(tmp_path / "out.jsonl")[0]["analysis"]["normalizer"] == {
        "text": "please help Tacloban #staysafe",
        "words": [
            {"text": "pls", "start": 0, "end": 3, "norm": "please", "oov": "abbreviation"},
            {"text": "Tacloban", "start": 9, "end": 17, "norm": None, "oov": "location"},
        ],
    }


@pytest.mark.parametrize("options", [[], ["-o", "-"]])
def test_standard_output_has_what_a_file_would(geosocial, posts, capsys, options):
    geosocial("annotate", posts, "-o", posts.with_name("out.csv"))
    assert main(["annotate", str(posts), "--format", "csv", *options]) == 0
    assert capsys.readouterr().out.encode() == posts.with_name("out.csv").read_bytes()


def test_rejects_go_where_they_are_told_but_over_nothing_else(geosocial, tmp_path, read_jsonl):
    source, rejects, other = tmp_path / "in.jsonl", tmp_path / "bad.jsonl", tmp_path / "other.jsonl"
    source.write_text('{"text": "fine"}\n{"cut\n')
    other.write_text("mine")
    for _ in range(2):
        assert geosocial("annotate", source, "--rejects", rejects)[1][-1].endswith("1 written, 0 filtered, 1 rejected")
    assert [reject["position"] for reject in read_jsonl(rejects)] == [2]
    assert [geosocial("annotate", source, "--rejects", path)[0] for path in (source, other)] == [1, 1]
    assert other.read_text() == "mine"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.geojson", "out.parquet"])
def test_an_output_in_the_input_folder_is_not_read(geosocial, posts, name):
    for _ in range(2):
        status, lines = geosocial("annotate", posts.parent, "-o", posts.with_name(name))
        assert status == 0 and "2 read, 2 written" in lines[-1]


def test_a_file_of_the_input_folder_is_not_replaced(geosocial, posts, tmp_path):
    (tmp_path / "done").mkdir()
    geosocial("annotate", posts, "-o", tmp_path / "done/out.jsonl")
    for path in (posts, tmp_path / "done/out.jsonl"):
        status, (line,) = geosocial("annotate", path.parent, "-o", path)
        assert status == 1 and "it is the input" in line


def test_an_earlier_output_is_left_out_only_where_its_inputs_are_read(geosocial, tmp_path):
    january, folder = tmp_path / "jan/posts", tmp_path / "all/posts"
    for path, text in ((january, "Snow"), (folder, "Rain")):
        path.mkdir(parents=True)
        (path / "a.csv").write_text(f"text\n{text}\n")

    def run(source, output):
        return geosocial("annotate", source, "-o", output, "--components", "none")[1][-1]

    def texts(*inputs):
        return sorted(post.text for post in read_posts(inputs))

    run(january, folder / "jan.jsonl")
    assert "it is the input" in run(folder, folder / "jan.jsonl")
    assert texts(folder) == texts(folder, january) == ["Rain", "Snow"]
    run(folder / "a.csv", folder / "feb.jsonl")
    run(folder / "feb.jsonl", folder / "feb.csv")
    assert texts(folder.rename(folder.with_name("moved"))) == ["Rain", "Snow"]


def test_an_output_with_no_record_beside_its_input_gets_a_warning(geosocial, posts):
    geosocial("annotate", posts, "-o", posts.with_name("first.jsonl"))
    posts.with_name("first.jsonl.run.json").unlink()
    _, (warning,) = geosocial("annotate", posts.parent, "-q")
    assert "may come twice: 'first.jsonl'" in warning
