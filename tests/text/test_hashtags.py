import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_geosocial import GeosocialError
from spacy_geosocial.text.tag_words import TagWords
from spacy_geosocial.training.tag_words import compile_table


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
        *("yyc flood", "qld floods", "pray for ouagadougou", "Pray for Boston", "ny flood", "NSW fires", "ga storm"),
        *("ab poli", "ne wx", "home run", "dont give up", "youre not alone", "iPhone 3G", "h1n1 flu", "A330 landing"),
        *("mp 34", "10 kids", "1st responders", "YouTube Live", "Red Cross", "New york", "help Zorbinda", "Zorbinda"),
        *("infrastructure", "NSW", "McAllen", "aəb", "Землетрясение", "बाढ़"),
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


@pytest.mark.parametrize("unit", ["flood", "Ab", "x1", "é"])
def test_a_huge_tag_is_split(spans, stock, unit):
    body = unit * (100_000 // len(unit))
    (span,) = spans(stock.get_pipe("geo_hashtags")(Doc(stock.vocab, words=[f"#{body}"])), "hashtags")
    assert "".join(span._.words) == body


def test_the_table_is_compiled_from_posts(tmp_path):
    posts = [f"the glorpish zumba {n} #SnarfleDay #PrayforQuux pray for {n}" for n in range(50)]
    (tmp_path / "table").write_bytes(compile_table(posts, {"youtube": 3}))
    table = TagWords(tmp_path / "table")

    def entry(text):
        return [(table.word[n] > 0, table.cut[n], table.pair[n] > 0) for key, n in table.keys_at(text) if key == text]

    assert entry("glorpish") == [(True, 0, False)]
    assert entry("glorpishzumba") == [(False, 8, True)]
    assert entry("youtube") == [(True, 3, False)]
    assert entry("prayfor") == [(False, 4, True)]


@given(
    st.text(st.characters(categories=["L", "Nd"], max_codepoint=0x2FFF) | st.sampled_from("aeinrstAN13"), max_size=40)
)
def test_the_words_spell_the_tag(spans, nlp, rest):
    (span,) = spans(nlp(f"#a{rest}"), "hashtags")
    assert "".join(span._.words) == f"a{rest}"
    assert [token.text for token in span] == ["#", *span._.words]
