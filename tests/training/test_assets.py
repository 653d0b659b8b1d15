import gzip
import hashlib
import re
import tarfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest
import srsly

from spacy_geosocial.training import assets
from spacy_geosocial.training.credits import corpus_source

ASSET = Path("assets/a.txt")


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Lists one asset that should hold "ab", and gets it. `site/` is served, and `mirror/` is the mirror."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for folder in ("site", "mirror"):
        Path(folder).mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site"))
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def run(*paths, **changes):
        asset = {"dest": str(ASSET), "url": f"http://127.0.0.1:{server.server_port}/a"}
        asset |= {"checksum": hashlib.md5(b"ab").hexdigest(), "description": "A", "credit": "Us", "licence": "CC0"}
        srsly.write_yaml("project.yml", {"assets": [asset | changes]})
        assets.main(["mirror", *paths])

    yield run
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "files",
    [
        {"mirror/a.txt": b"ab"},
        {"mirror/a.txt.gz": gzip.compress(b"ab")},
        {"site/a": b"ab"},
        {"mirror/a.txt": b"changed", "site/a": b"ab"},
    ],
)
def test_an_asset_comes_from_the_mirror_or_else_from_its_address(fetch, files):
    for name, content in files.items():
        Path(name).write_bytes(content)
    fetch()
    assert ASSET.read_bytes() == b"ab"


def test_a_wrong_or_missing_file_stops_the_workflow_and_is_not_kept(fetch):
    with pytest.raises(SystemExit, match="could not be downloaded"):
        fetch()
    Path("site/a").write_bytes(b"changed")
    with pytest.raises(SystemExit, match="has the checksum"):
        fetch()
    with pytest.raises(SystemExit, match="no checksum"):
        fetch(checksum=None)
    assert not list(ASSET.parent.iterdir())


def test_only_the_assets_that_are_asked_for_are_fetched(fetch):
    fetch("assets/other", "my posts.conll", "")
    assert not ASSET.exists()


@pytest.mark.parametrize(
    ("files", "changes"),
    [
        ({"data.txt": "other", "a.txt": "ab"}, {}),
        ({"docs/1": "b", "docs/2": "a", "order": "2\n1\n"}, {"joined": {"list": "order", "folder": "docs"}}),
    ],
)
def test_an_asset_is_taken_out_of_its_archive(fetch, files, changes):
    Path("top/docs").mkdir(parents=True)
    for name, content in files.items():
        Path("top", name).write_text(content)
    with tarfile.open("site/a", "w:gz") as archive:
        archive.add("top")
    fetch(**changes)
    assert ASSET.read_bytes() == b"ab"


def test_an_asset_is_credited_and_another_file_is_only_named(fetch):
    fetch("")
    assert corpus_source(ASSET).items() >= {"name": "A", "author": "Us", "license": "CC0"}.items()
    assert corpus_source("/home/someone/mine.conll") == {"name": "Labelled posts: mine.conll", "license": "Not stated"}


def test_every_asset_is_pinned_checksummed_licensed_and_credited(root):
    project = srsly.read_yaml(root / "project.yml")
    for asset in project["assets"]:
        assert re.search(r"/[0-9a-f]{40}(/|$)", asset["url"]) and re.fullmatch("[0-9a-f]{32}", asset["checksum"])
        assert asset["description"] and asset["licence"] and asset["credit"]
    scripts = " ".join(line for command in project["commands"] for line in command["script"])
    for named in set(re.findall(r"assets/[\w./-]+", f"{scripts} {project['vars']['tweets']}")):
        assert any(Path(asset["dest"]).is_relative_to(named) for asset in project["assets"]), named
