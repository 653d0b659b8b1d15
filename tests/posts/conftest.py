import json

import pytest

from spacy_geosocial.posts import ReadOptions, read_posts


class Result(list):
    """The posts, with the account of their reading."""

    def __init__(self, source, **options):
        self.rejects = []
        posts = read_posts(source, ReadOptions(**options), self.rejects.append)
        super().__init__(posts)
        self.counts, self.about = posts.counts, posts.about
        self.texts = [post.text for post in self]
        assert self.counts["read"] == len(self) + self.counts["rejected"] + self.counts["skipped"]
        assert len(self.rejects) == self.counts["rejected"] + self.counts["files_left_out"]


@pytest.fixture(scope="session")
def read_all():
    return Result


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text, or a list of records as JSONL."""

    def write(content, name="posts"):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read_saved(save):
    return lambda content, name="posts", **options: Result(save(content, name), **options)
