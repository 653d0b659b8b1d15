import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError


def blank(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_hashtags", config=config)
    return nlp


@pytest.fixture(scope="module")
def stock():
    return blank()


@pytest.mark.parametrize(
    "words",
    [
        *("LA WX", "ok wx", "Houston Flood", "flash flood warning", "NYC Marathon", "Pray For NYC", "AB flood"),
        *("72 hours no water", "5th Ave", "covid 19", "fort mcmurray", "help for antananarivo", "Malmö Rain"),
        *("infrastructure", "Землетрясение", "बाढ़"),
    ],
)
def test_splits_the_same_after_either_tokenizer(spans, nlp, stock, words):
    tag = "#" + words.replace(" ", "")
    for pipeline in (nlp, stock):
        assert [(span.text, span._.words) for span in spans(pipeline(f"see {tag}!"), "hashtags")] == [
            (tag, words.split())
        ]


def test_underscores_part_words_and_are_none(spans, nlp):
    assert spans(nlp("#road_closed"), "hashtags")[0]._.words == ["road", "closed"]


@pytest.mark.parametrize("text", ["we are #1", "a # b", "http://example.org/#top", "it&#39;s", "#️⃣", "C#"])
def test_is_no_hashtag(spans, nlp, stock, text):
    assert not spans(nlp(text), "hashtags")
    assert not spans(stock(text), "hashtags")


def test_leaves_another_tokenizers_tokens_unless_told(stock):
    assert [token.text for token in stock("go #RedCross")] == ["go", "#", "RedCross"]
    doc = blank(split_tokens=True)("go #RedCross#now")
    assert [token.text for token in doc] == ["go", "#", "Red", "Cross", "#", "now"]
    assert [span.text for span in doc.spans["hashtags"]] == ["#RedCross", "#now"]
    assert not doc.has_annotation("DEP")


def test_will_not_split_an_annotated_doc():
    nlp = blank(split_tokens=True)
    doc = nlp.make_doc("go #RedCross")
    doc[0].tag_ = "VB"
    with pytest.raises(GeosocialError, match="first=True"):
        nlp(doc)


@given(st.text(st.characters(categories=["L", "Nd"], max_codepoint=0x2FFF) | st.sampled_from("aeinrstAN"), max_size=40))
def test_the_words_spell_the_tag(spans, nlp, rest):
    (span,) = spans(nlp(f"#a{rest}"), "hashtags")
    assert "".join(span._.words) == f"a{rest}"
    assert [token.text for token in span] == ["#", *span._.words]
