import json
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_geosocial.cli import main

pytest_plugins = ["town"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def nlp():
    return spacy.load("spacy_geosocial")


@pytest.fixture(scope="session")
def demo_texts(root):
    from spacy_geosocial.posts import read_posts

    return [post.text for post in read_posts(root / "corpus/invented_posts.csv")]


@pytest.fixture
def geosocial(capsys):
    """Runs the command, and gives its exit status and the lines that it printed."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, capsys.readouterr().err.splitlines()

    return run


@pytest.fixture(scope="session")
def read_jsonl():
    def read(path):
        with path.open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    return read


@pytest.fixture(scope="session")
def spans():
    """A span group dies with its doc; a list of spans keeps the doc alive."""
    return lambda doc, key: list(doc.spans[key])
