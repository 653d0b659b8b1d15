import json
import signal
import subprocess
import sys
import time

import pytest


def test_annotated_output_is_not_annotated_again(geosocial, write_report, data_of, tmp_path, root, read_jsonl):
    annotated = tmp_path / "posts.jsonl"
    assert geosocial("annotate", root / "corpus/invented_posts.csv", "-o", annotated)[0] == 0
    direct = data_of(write_report(tmp_path, root / "corpus/invented_posts.csv").read_text(encoding="utf-8"))
    assert data_of(write_report(tmp_path, annotated).read_text(encoding="utf-8")) == direct

    record = read_jsonl(annotated)[0]
    record["analysis"]["classes"] = {"label": "road_closed", "scores": {"road_closed": 1}}
    record["analysis"]["places"][0]["place"] |= {"id": "ours:1", "name": "Our own county"}
    annotated.write_text(json.dumps(record), encoding="utf-8")
    edited = data_of(write_report(tmp_path, annotated).read_text(encoding="utf-8"))
    assert ([own["title"] for own in edited["classes"]], edited["places"][0]["name"]) == (
        ["Road closed"],
        "Our own county",
    )


def test_following_rewrites_the_whole_page_as_the_input_grows(tmp_path, data_of):
    source, report = tmp_path / "posts.jsonl", tmp_path / "report.html"
    source.write_text('{"text": "Bridge collapsed in Tulsa"}\n', encoding="utf-8")
    command = [sys.executable, "-m", "spacy_geosocial", "report", source, "-o", report, "--follow", "-q"]

    def wait_for(count):
        deadline = time.monotonic() + 90
        while not (report.exists() and len(data_of(page := report.read_text(encoding="utf-8"))["posts"]) == count):
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.05)
        assert page.rstrip().endswith("</html>")

    with subprocess.Popen(command) as process:
        try:
            wait_for(1)
            with source.open("a", encoding="utf-8") as file:
                file.write('{"text": "We need water in Tulsa"}\n')
            wait_for(2)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0 and sorted(tmp_path.iterdir()) == [source, report]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--timezone", "Mars/Olympus"], "no time zone"),
        (["--boundaries", "absent.geojson"], "absent.geojson: no such file"),
        (["--boundary-code", "PCODE"], "give that too"),
        (["--corrections", "absent.txt"], "absent.txt: no such file"),
    ],
)
def test_a_bad_setting_is_one_line_and_no_page(geosocial, root, tmp_path, options, message):
    status, [line] = geosocial("report", root / "corpus/invented_posts.csv", "-o", tmp_path / "report.html", *options)
    assert status == 1 and message in line and not list(tmp_path.iterdir())
