import json
import re

import pytest

from spacy_geosocial.posts import Post
from spacy_geosocial.report import render_report
from spacy_geosocial.run import annotate

MASKED = {
    **dict.fromkeys(
        [
            "409-555-0142",
            "(409) 555 0142",
            "+44 7700 900123",
            "4095550142",
            "409.555.0142",
            "555-0142",
            "1-800-555-HELP",
        ],
        "[phone]",
    ),
    "help@example.org": "[e-mail]",
    "@some_desk": "[handle]",
    "@desk@social.example.org": "[handle]",
    **dict.fromkeys(["409—555—0142", "409\u202f555\u202f0142", "409.5550142", "912 345 000", "700-1200"], "[phone]"),
    **dict.fromkeys(["a.desk@müller.example", "a.desk@example"], "[e-mail]"),
    **dict.fromkeys(["@some.desk", "@Some-Desk"], "[handle]"),
    "Oslo...a.desk@example.org": "Oslo...[e-mail]",
    "https://twitter.com/some_desk/status/1234567890123456789": "https://twitter.com/[handle]",
    "venmo.com/u/somedesk": "venmo.com/[handle]",
    "cash.app/$somedesk": "cash.app/[handle]",
}
KEPT = [
    "1,200,000 people",
    "12 dead",
    "Ml:2.4 2024-03-25 10:46:47",
    "10.30 - 11.45 am",
    "5000-6000",
    "2024-03-25",
    "2019-2024",
    "10450 Elm St",
    "29.76043, -95.36980",
    "$1500000",
    "911",
]


@pytest.fixture(scope="module")
def shown(nlp):
    posts = [Post(text, f"see {text} now") for text in [*MASKED, *KEPT]]
    page = render_report(annotate(nlp, posts), "Masks")
    data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])
    texts = ("".join(part if isinstance(part, str) else part[0] for part in post["parts"]) for post in data["posts"])
    return dict(zip([*MASKED, *KEPT], texts, strict=True))


@pytest.mark.parametrize("text", [*MASKED, *KEPT])
def test_contact_details_are_masked_and_figures_are_not(shown, text):
    assert shown[text] == f"see {MASKED.get(text, text)} now"
