import json

import pytest

from spacy_geosocial.cli import main

POSTS = """id,time,text
1,2026-06-14T10:00:00Z,Flood kills 3 people in Houston
2,2026-06-14T23:30:00Z,Death toll in Houston flood rises to 8
3,2026-06-15T09:00:00Z,Please donate blankets for flood victims in Tulsa: call 202-555-0142
4,,Just had the best pizza ever lol
5,2026-06-15T10:00:00Z,Las lluvias han dejado muchas casas inundadas en la ciudad
"""


@pytest.fixture
def posts(tmp_path):
    (tmp_path / "posts.csv").write_text(POSTS, encoding="utf-8")
    return tmp_path / "posts.csv"


@pytest.fixture
def summaries(geosocial, posts, tmp_path):
    def run(*flags, source=posts):
        assert geosocial("summarize", source, "-o", tmp_path / "out.json", *flags)[0] == 0
        return json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))["summaries"]

    return run


def cited(summary):
    return sorted(post for sentence in summary["sentences"] for post in sentence["posts"])


def test_each_class_is_summarised_on_standard_output(posts, capsys):
    assert main(["summarize", str(posts), "--timezone", "America/Chicago"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(
        "# Injured or dead (2 posts, 2 distinct)\n"
        "- Death toll in Houston flood rises to 8. [2026-06-14 18:30 CDT; dead: 3 to 8] (from 2)\n"
    )
    assert "# Not related" in printed and "pizza" not in printed and "1 not in English" in printed


def test_contacts_are_masked_unless_asked_for(summaries):
    assert "555" not in json.dumps(summaries()) and "202-555-0142" in json.dumps(summaries("--contacts"))


def test_summaries_by_place_account_for_every_post(summaries):
    found = {summary["region"]: summary["posts"] for summary in summaries("--per", "region")}
    assert found == {"Texas, United States": 2, "Oklahoma, United States": 1, "no place": 2}
    assert [summary["place"] for summary in summaries("--per", "place", "--most-places", "1")] == [
        "Houston, Texas, United States",
        "no place",
        "other places",
    ]


def test_a_period_follows_the_time_zone_and_is_summarised_as_it_stood(summaries):
    found = {summary["day"]: cited(summary) for summary in summaries("--per", "day", "--timezone", "Europe/Paris")}
    assert found == {"2026-06-14": ["1"], "2026-06-15": ["2", "3"], "no time": []}


def test_filters_choose_the_posts(summaries):
    assert [cited(summary) for summary in summaries("--per", "all", "--in", "Oklahoma")] == [["3"]]
    assert summaries("--since", "2030-01-01") == []


def test_annotated_output_gives_the_same_summaries(geosocial, summaries, posts, tmp_path):
    geosocial("annotate", posts, "-o", tmp_path / "posts.jsonl")
    assert summaries(source=tmp_path / "posts.jsonl") == summaries()


def test_a_solver_out_of_time_is_told(geosocial, root, tmp_path):
    flags = "--per", "all", "--words", "80", "--seconds", "0"
    _, said = geosocial("summarize", root / "corpus/invented_posts.csv", "-o", tmp_path / "out.txt", *flags)
    assert any("ran out of time" in line for line in said)
    assert "ran out of time" in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "out.txt.run.json").read_text(encoding="utf-8"))["settings"]["words"] == 80


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--per", "day,hour"], "not both"), (["--words", "0"], "words is 0"), (["-o", "out.html"], ".txt or .json")],
)
def test_wrong_flags_are_refused(geosocial, posts, flags, cause):
    status, said = geosocial("summarize", posts, *flags)
    assert status == 1 and cause in said[-1]
