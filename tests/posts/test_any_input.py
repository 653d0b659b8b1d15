"""Whatever a file holds, it gives posts, rejects or one clear line."""

import bz2
import copy
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from functools import cache

import exports as x
import pandas
import pyarrow
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_geosocial import GeosocialError
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import write_records

TABLE = 'id,date,text,lat,lon\n1,25/03/2024 12:30,"a ""b""\nc",52.6,-1.1\n2,Mar 25 2024,d,,\n'
ANNOTATED = Post("1", "a", x.NOON, box=x.BOX, repost_of=("2", "b"), mentions=("c",)).facts()
ANNOTATED |= {"text": "a", "source": {}, "analysis": {"version": 1, "places": []}}
SHAPES = [
    *x.RECORDS,
    ANNOTATED,
    {"post": x.BLUESKY, "reason": {"by": {"did": "d"}}, "reply": {"parent": {"author": {}}}},
    {"thread": {"post": x.BLUESKY, "parent": {"post": x.BLUESKY}, "replies": [{"post": x.BLUESKY}]}},
    x.COMMENT | {"replies": {"data": {"children": [{"kind": "t1", "data": x.COMMENT}]}}},
    {"chats": {"list": [x.TELEGRAM]}},
    {"id": 1, "text": "a", "date": "2024-03-25", "time": "12:30", "lat": 1, "lon": 2, "tweet_coord": "[1, 2]"},
    {"text": {"0": "a"}, "id": {"0": 1}},
    {"columns": ["text"], "data": [["a"]]},
    {
        "geometry": {"type": "Point", "coordinates": [1, 2]},
        "properties": {
            "id": "1",
            "text": "a",
            "time": None,
            "mention_number": 1,
            "geotag_approximate": 0,
            "source": {},
        },
    },
]
SCALARS = [
    None,
    True,
    0,
    -1,
    1e308,
    10**400,
    "",
    " ",
    "a",
    "\ud83d",
    "9" * 30,
    "0001-01-01T00:00+05:00",
    "&#9999999999;",
]
CONTAINERS = [[], {}, [None], [[]], [{}], [[[1, 2], [], [3, "a"]]], {"id": []}, {"text": {}}, [10**400] * 4]
ODD = st.sampled_from(SCALARS + CONTAINERS)


@pytest.fixture
def check(read_saved):
    def run(content):
        try:
            posts = read_saved(content)
        except GeosocialError as error:
            assert "\n" not in str(error)
            return
        assert posts and json.dumps(posts.rejects)
        for post in posts:
            assert post.id and json.dumps([post.text, post.facts()], ensure_ascii=False, allow_nan=False).encode()

    return run


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


@pytest.mark.parametrize("shape", range(len(SHAPES)))
@settings(max_examples=100)
@given(st.data())
def test_any_value_anywhere_in_a_record(check, shape, data):
    record = copy.deepcopy(SHAPES[shape])
    for _ in range(data.draw(st.integers(1, 3))):
        if places := places_in(record):
            holder, key = places[data.draw(st.integers(0, len(places) - 1))]
            holder[key] = copy.deepcopy(data.draw(ODD))
            if data.draw(st.integers(0, 4)) == 0:
                del holder[key]
    check([record])


@pytest.fixture(scope="module")
def valid(tmp_path_factory):
    def written(write, name):
        path = tmp_path_factory.mktemp("valid") / name
        write(path)
        return path.read_bytes()

    def zipped(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.csv", TABLE)

    def tarred(path):
        with tarfile.open(path, "w") as archive:
            (member := tarfile.TarInfo("a.csv")).size = len(TABLE)
            archive.addfile(member, io.BytesIO(TABLE.encode()))

    frame = pandas.read_csv(io.StringIO(TABLE))
    makers = {
        "table": TABLE.encode,
        "dotted": lambda: pandas.json_normalize([x.V1]).to_csv().encode(),
        "printed": lambda: pandas.DataFrame([x.V1]).to_csv().encode(),
        "utf-16": lambda: json.dumps(x.COMMENT).encode("utf-16"),
        "lines": lambda: b"Rain, then hail\nDry\n",
        "android": x.ANDROID.encode,
        "ios": x.IOS.encode,
        "jsonl": lambda: f"{json.dumps(x.COMMENT)}\n{json.dumps(x.TAP)}\n".encode(),
        "document": json.dumps({"chats": {"list": [x.TELEGRAM]}}, indent=1).encode,
        "archive": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': x.V1}] * 2, indent=1)}".encode,
        "our csv": lambda: written(lambda path: write_records([ANNOTATED], path), "a.csv"),
        "gzip": lambda: gzip.compress(TABLE.encode(), mtime=0),
        "bz2": lambda: bz2.compress(TABLE.encode()),
        "xz": lambda: lzma.compress(TABLE.encode()),
        "zstd": lambda: pyarrow.compress(TABLE.encode(), "zstd", asbytes=True),
        "zip": lambda: written(zipped, "a"),
        "tar": lambda: written(tarred, "a")[:1536],
        "parquet": frame.to_parquet,
        "xlsx": lambda: written(frame.to_excel, "a.xlsx"),
        "spacy": lambda: DocBin(docs=[spacy.blank("en")("Rain")]).to_bytes(),
    }
    return cache(lambda kind: makers[kind]())


NOISE = st.binary(max_size=6) | st.text('",;\n\r\t{}[]:1a/ \\\0\u200e', max_size=6).map(str.encode)
KINDS = "table utf-16 lines android ios jsonl document archive gzip bz2 xz zstd zip tar parquet xlsx spacy".split()


@pytest.mark.parametrize("kind", [*KINDS, "our csv", "dotted", "printed"])
@settings(max_examples=100)
@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 1, 5, 10**6]), NOISE), min_size=1, max_size=3))
def test_any_damage_to_a_file(check, valid, kind, changes):
    content = valid(kind)
    for share, removed, added in changes:
        at = int(share * len(content))
        content = content[:at] + added + content[at + (len(added) if removed == 1 else removed) :]
    check(content)


@given(st.binary() | st.lists(NOISE).map(b"".join))
def test_any_bytes(check, content):
    check(content)
