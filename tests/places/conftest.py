import re

import pytest


@pytest.fixture(scope="session")
def given_places(nlp):
    """A doc whose mentions are those in [brackets], after the locatives and the resolver."""

    def run(marked, pipeline=nlp, **post):
        doc = pipeline.make_doc(re.sub(r"[\[\]]", "", marked))
        doc._.post = post or None
        matches = enumerate(re.finditer(r"\[.*?\]", marked))
        doc.spans["places"] = [doc.char_span(m.start() - 2 * n, m.end() - 2 * n - 2, "LOC") for n, m in matches]
        return pipeline.get_pipe("geo_resolver")(pipeline.get_pipe("geo_locatives")(doc))

    return run


@pytest.fixture(scope="session")
def resolve(given_places, spans):
    return lambda *arguments, **post: spans(given_places(*arguments, **post), "places")
