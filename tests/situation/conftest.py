from datetime import UTC, datetime, timedelta

import pytest

from spacy_geosocial.posts import Post, make_doc


@pytest.fixture(scope="session")
def hourly(nlp):
    """Docs of these texts, posted an hour apart from 06:00."""

    def annotate(*texts):
        start = datetime(2026, 6, 14, 6, tzinfo=UTC)
        posts = (Post(f"p{number}", text, start + timedelta(hours=number)) for number, text in enumerate(texts))
        return list(nlp.pipe(make_doc(nlp, post) for post in posts))

    return annotate
