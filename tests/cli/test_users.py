import json

import pandas as pd
import pytest

from spacy_geosocial.cli.flags.users import METHODS as FLAG_METHODS
from spacy_geosocial.users.methods import METHODS

ROWS = [
    *(f"hello,den{n},Denver CO,39.7512,-104.9963" for n in range(12)),
    *(f"hello,bos{n},Boston MA,," for n in range(11)),
    *(f"hello,gla{n},Glasgow,," for n in range(3)),
    *(f"...,lost{n},your mom's place,," for n in range(9)),
    "...,=cmd,Boston MA,,",
]


@pytest.fixture
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.csv").write_text("\n".join(["text,author,user_location,lat,lon", *ROWS]), encoding="utf-8")
    return tmp_path


def test_by_default_it_writes_counts_and_a_map_that_show_no_small_area(geosocial, posts):
    assert geosocial("users", "posts.csv", "-o", "homes.csv", "--plot", "map.svg")[0] == 0
    counts = pd.read_csv("homes.csv").set_index("name")["users"].to_dict()
    assert counts == {"Colorado": 12, "Massachusetts": 12, "elsewhere or not placed": 12}
    written = {path.name: path.read_text("utf-8") for path in posts.iterdir() if path.name != "posts.csv"}
    assert set(written) == {"homes.csv", "map.svg", "homes.csv.run.json"} and "Colorado 12" in written["map.svg"]
    assert not any(secret in text for text in written.values() for secret in ("Scotland", "den1", "39.7512"))
    assert json.loads(written["homes.csv.run.json"])["settings"]["min_count"] == 10


def test_rows_come_on_request_under_pseudonyms(geosocial, posts):
    (posts / "key").write_text("0123456789abcdef" * 4)
    assert geosocial("users", "posts.csv", "-o", "h.csv", "--per-user", "--key", "key", "--compare", "profile")[0] == 0
    rows = pd.read_csv("h.users.csv")
    assert len(rows) == 27 and rows["user"].str.fullmatch("u[0-9a-f]{20}").all() and 39.7512 not in set(rows["lat"])
    assert "0123456789abcdef" not in (posts / "h.csv.run.json").read_text()
    assert pd.read_csv("h.evaluation.csv").set_index("method")["town"].to_dict() == {"combined": 1, "profile": 1}


def test_given_homes_and_ties_are_evidence_and_only_authors_are_counted(geosocial, posts):
    (posts / "known.csv").write_text(
        "Our panel\n\nScreen name;Latitude;Longitude\n@LOST0;-1,283;36,817\nx;-36,85;174,76\n"
    )
    (posts / "ties.tsv").write_text("source\ttarget\nlost1\tlost0\nx\tlost2\n123\tx\n")
    flags = "--homes", "known.csv", "--ties", "ties.tsv", "--per-user", "--ids", "--min-count", 99
    status, said = geosocial("users", "posts.csv", "-o", "h.csv", *flags)
    towns = pd.read_csv("h.users.csv").set_index("user")["town"]
    assert towns[["lost0", "lost1", "lost2", "'=cmd"]].tolist() == ["Nairobi", "Nairobi", "Auckland", "Boston"]
    assert status == 0 and "x" not in towns and "no region can be shown" in "".join(said)


def test_a_hashed_id_is_taken_and_a_home_at_sea_is_reported(geosocial, posts):
    (posts / "known.csv").write_text("user,lat,lon\n5e123456,39.7,-104.9\nlost0,-0.12,51.5\n")
    status, said = geosocial("users", "posts.csv", "-o", "h.csv", "--homes", "known.csv")
    assert status == 0 and "1 homes in known.csv are far from any town" in "".join(said)


@pytest.mark.parametrize(
    ("table", "flags", "cause"),
    [
        ("", ["--ids"], "give --per-user too"),
        ("short", ["--per-user", "--key", "t.csv"], "32 bytes"),
        ("", ["--min-confidence", "50"], "from 0 to 1"),
        ("", ["--compare", "magic"], "no method 'magic'"),
        ("user,lat,lon\na,-104.9,39.7", ["--homes", "t.csv"], "line 2: -104.9, 39.7 is no latitude"),
        ("user,lat,lon\na,1,2\na,3,4", ["--homes", "t.csv"], "another home"),
        ("user,lat,lon\n1.2E+17,1,2", ["--homes", "t.csv"], "rounded the id"),
        ("user,pal\na,b", ["--ties", "t.csv"], "no column 'friend'"),
        ("", ["--keyword", "unsaid"], "no post"),
    ],
)
def test_bad_input_is_explained_and_nothing_is_written(geosocial, posts, table, flags, cause):
    (posts / "t.csv").write_text(table)
    status, said = geosocial("users", "posts.csv", "-o", "h.csv", *flags)
    assert status == 1 and cause in said[-1]
    assert {path.name for path in posts.iterdir()} == {"posts.csv", "t.csv"}


def test_the_flags_offer_every_method():
    assert [*METHODS, "neural"] == FLAG_METHODS
