import re
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from spacy_geosocial.training.formats import Dropped, Mark, Marked, read_corpus, write_corpus

AWKWARD = ["#", "#NoFlood", "St.", "'s", "O", "B-LOC", "-DOCSTART-", "<END>", "<START:LOC>", "1", "2", "=", '{"a":']
SPACES = [" ", "  ", "\t", "\n", "\r\n", "\r", "\xa0", "\u2028", "\x85", "\x1c"]
PIECES = st.sampled_from([*AWKWARD, *SPACES, "Elm", "東京", "🌊", "\ufeff"]) | st.characters(codec="utf-8")


@st.composite
def posts(draw):
    """Marks that do not overlap, and begin and end anywhere but in white space."""
    text = draw(st.lists(PIECES, min_size=1, max_size=12).map("".join)).lstrip("\ufeff")
    visible = text.replace("\ufeff", " ")
    assume(visible.strip())
    edges = sorted(draw(st.sets(st.integers(0, len(text)), max_size=6)))
    extents = [(a, b) for a, b in pairwise(edges) if visible[a:b] == visible[a:b].strip() and draw(st.booleans())]
    return Marked(text, [Mark(*extent, draw(st.sampled_from(["LOC", "geo-loc"]))) for extent in extents])


CORPORA = st.lists(posts(), min_size=1, max_size=3)


def round_trip(corpus, name, nlp, **options):
    with TemporaryDirectory() as folder:
        write_corpus(corpus, Path(folder, name), nlp=nlp, **options)
        return list(read_corpus(Path(folder, name)))


def without_spaces(post):
    def before(end):
        return re.sub(r"[\s\ufeff]", "", post.text[:end])

    return before(None), [(before(start), before(end), label) for start, end, label in post.marks]


@pytest.mark.parametrize("name", ["posts.jsonl", "brat"])
@settings(max_examples=80)
@given(CORPORA)
def test_standoff_keeps_every_character(nlp, name, corpus):
    back = round_trip(corpus, name, nlp)
    assert [(post.text.rstrip("\r\n"), post.marks) for post in back] == [
        (post.text.rstrip("\r\n"), post.marks) for post in corpus
    ]


@pytest.mark.parametrize(
    ("name", "scheme"), [("a.conll", "iob1"), ("a.bio", "iob2"), ("a.bio", "bilou"), ("a.opennlp", "iob2")]
)
@settings(max_examples=60)
@given(CORPORA)
def test_tokens_keep_all_but_the_spacing(nlp, name, scheme, corpus):
    assert list(map(without_spaces, round_trip(corpus, name, nlp, scheme=scheme))) == list(map(without_spaces, corpus))


@settings(max_examples=60)
@given(CORPORA)
def test_a_docbin_keeps_or_counts_every_mark(nlp, corpus):
    dropped = Dropped()
    back = round_trip(corpus, "a.spacy", nlp, dropped=dropped)
    assert [post.text for post in back] == [post.text for post in corpus]
    assert sum(len(post.marks) for post in back) + len(dropped.annotations) == sum(len(post.marks) for post in corpus)
    for before, after in zip(corpus, back, strict=True):
        for start, end, label in after.marks:
            assert any(a < end and start < b and label == given for a, b, given in before.marks)


@pytest.mark.parametrize(
    ("scheme", "tags"),
    [("iob1", "O I-LOC I-LOC B-LOC"), ("iob2", "O B-LOC I-LOC B-LOC"), ("bilou", "O B-LOC L-LOC U-LOC")],
)
def test_each_scheme_parts_neighbouring_names(nlp, marked, tmp_path, scheme, tags):
    write_corpus([marked("in *Elm Park* *Leeds*")], tmp_path / "a.bio", scheme=scheme, nlp=nlp)
    assert (tmp_path / "a.bio").read_text().split()[1::2] == tags.split()
