import re

import pytest

from spacy_geosocial.training.formats import Mark, Marked


@pytest.fixture(scope="session")
def marked():
    """From a text with each place between stars."""

    def make(starred):
        stars = list(re.finditer(r"\*([^*]*)\*", starred))
        marks = [Mark(star.start() - 2 * n, star.end() - 2 * n - 2, "LOC") for n, star in enumerate(stars)]
        return Marked(starred.replace("*", ""), marks)

    return make


@pytest.fixture
def command(capsys):
    """Runs a module's `main`, and gives its exit status and all that it printed."""

    def run(main, *arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run
