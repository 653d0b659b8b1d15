import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_geosocial import GeosocialError, clean_text


@pytest.fixture
def blank():
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_normalizer")
    return nlp


def changes(doc):
    return {token.text: token.norm_ for token in doc if token._.oov and token.norm_ != token.lower_}


@pytest.mark.parametrize(
    ("text", "word", "norm", "sort"),
    [
        ("a big earthquak hit the coast", "earthquak", "earthquake", "misspelling"),
        ("we leave tommorow at dawn", "tommorow", "tomorrow", "misspelling"),
        ("the govt has sent trucks", "govt", "government", "abbreviation"),
        ("this is srsly bad", "srsly", "seriously", "abbreviation"),
        ("power is out, brb", "brb", "be right back", "acronym"),
        ("too slow imo", "imo", "in my opinion", "acronym"),
        ("see you 2morrow", "2morrow", "tomorrow", "abbreviation"),
        ("you did gr8 today", "gr8", "great", "abbreviation"),
        ("that is greeeat news", "greeeat", "great", "slang"),
        ("it keeps rainin here", "rainin", "raining", "slang"),
        ("everyone please prayfornepal today", "prayfornepal", "pray for nepal", "misspelling"),
        ("We are leaving cause it is dark", "cause", "because", "abbreviation"),
    ],
)
def test_each_kind_of_noise(nlp, blank, text, word, norm, sort):
    for doc in (nlp(text), blank(text)):
        assert changes(doc) == {word: norm} and doc.text == text
        assert [token._.oov for token in doc if token.text == word] == [sort]


@pytest.mark.parametrize(
    "text",
    [
        "What was the cause of the fire? Storms can cause damage.",
        "Two ill children are in the camps below the dam",
        "after a bout of flu he lost his wit",
        "The ATM is empty, says the RN. Winds N at 20 mph.",
        "Thanks to Temperton and Anwar for the lift to Tacloban",
        "the riprap and the gabions held",
        "flight BA2490 at 5pm, 2 boats for 4 people, H1N1, n/a",
        "ask @ur_govt or see http://example.org/pls and #plshelp",
        "necesitamos agua para todos los heridos",
        "Jessica Yu, Dr Wen and Lula da Silva met the Labour Party",
        "Tho Nguyen is missing",
        "Zones b, c and d need ppe. Make a U turn. Give 10 u insulin.",
        "IMO warns ships",
        "Das Wasser ist da und wir sind im Haus",
        "RT @alerts: officials would raise awa…",
    ],
)
def test_names_codes_and_real_words_stay(nlp, text):
    assert changes(nlp(text)) == {}


def test_a_place_is_never_corrected(blank):
    doc = blank.make_doc("flooding in tha")
    doc.spans["places"] = [doc[2:]]
    assert blank(doc)[2].norm_ == "tha" and blank("flooding in tha street")[2].norm_ == "the"


def test_unknown_words_get_their_sort(nlp):
    doc = nlp("Obama told Reuters that FEMA is in Tacloban hahaha, gracias")
    assert {token.text: token._.oov for token in doc if token._.oov} == {
        "Obama": "person",
        "Reuters": "organisation",
        "FEMA": "acronym",
        "Tacloban": "location",
        "hahaha": "slang",
    }


def test_another_recognisers_names_stay_and_give_their_sort(blank):
    doc = blank.make_doc("Plz Logistix sent vans")
    doc.ents = [Span(doc, 0, 2, "ORG")]
    assert [(token.norm_, token._.oov) for token in blank(doc)[:2]] == [
        ("plz", "organisation"),
        ("logistix", "organisation"),
    ]


def test_a_bare_doc_keeps_its_tokens(blank):
    words = ["u", "dont", "need", "2", "boats"]
    doc = blank.get_pipe("geo_normalizer")(Doc(blank.vocab, words=words))
    assert [token.text for token in doc] == words
    assert [token.norm_ for token in doc] == ["you", "don't", "need", "2", "boats"]


def test_spacys_own_pieces_of_a_word_keep_their_norms(blank):
    assert [token.norm_ for token in blank("im gonna go, dont wait")] == [
        token.norm_ for token in blank.make_doc("im gonna go, dont wait")
    ]


@pytest.mark.parametrize("trip", ["disk", "bytes", "pickle"])
def test_a_users_words_and_replacements_are_saved(blank, tmp_path, trip):
    assert changes(blank("govt nfi team")) == {"govt": "government"}
    blank.get_pipe("geo_normalizer").add_words(["GOVT"])
    blank.get_pipe("geo_normalizer").add_replacements({"NFI": "non-food items"})
    blank.to_disk(tmp_path)
    loaded = {
        "disk": lambda: spacy.load(tmp_path),
        "bytes": lambda: spacy.util.load_model_from_config(blank.config).from_bytes(blank.to_bytes()),
        "pickle": lambda: pickle.loads(pickle.dumps(blank)),
    }[trip]()
    doc = loaded("govt nfi team")
    assert changes(doc) == {"nfi": "non-food items"} and doc[0]._.oov is None


@pytest.mark.parametrize("replacements", [{"two words": "x"}, {"b/c": "x"}, {"a": " "}, {"a": 1}, ["a"]])
def test_bad_replacements_are_refused(blank, replacements):
    with pytest.raises(GeosocialError, match="geo_normalizer"):
        blank.get_pipe("geo_normalizer").add_replacements(replacements)


def test_norms_survive_docbin_and_several_processes(nlp):
    texts = ["pls send ppl", "srsly bad"]
    stored = DocBin(docs=nlp.pipe(texts, n_process=2, batch_size=1), store_user_data=True).to_bytes()
    docs = DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert list(map(changes, docs)) == [{"pls": "please", "ppl": "people"}, {"srsly": "seriously"}]


@pytest.mark.parametrize(
    "word", ["a" * 100_000, "staysafe" * 12_500, "#" + "staysafe" * 12_500, "a1" * 50_000], ids=range(4)
)
def test_an_endless_word_stays(nlp, word):
    assert changes(nlp(f"pls {word}")) == {"pls": "please"}


POST = "Ppl can't get to the shelter &amp; its gr8, not in Port Arthur @fema http://t.co/AbC #HoustonFlood"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "People can't get to the shelter & its great, not in Port Arthur @fema http://t.co/AbC Houston Flood"),
        (
            {"case": "lower", "hashtags": "keep", "handles": "drop"},
            "people can't get to the shelter & its great, not in port arthur http://t.co/AbC #houstonflood",
        ),
        (
            {"hashtags": "drop", "handles": "replace", "links": "replace", "stop_words": "drop"},
            "People can't shelter & great, not Port Arthur @USER HTTPURL",
        ),
    ],
)
def test_the_cleaned_text(nlp, options, expected):
    assert clean_text(nlp(POST), **options) == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Trapped,#Houston #flood#rescue", {}, "Trapped, Houston flood rescue"),
        ("I cant go &amp; we gonna wait", {}, None),
        ("water.no food, see link:http://t.co/x", {"links": "drop"}, "water.no food, see link:"),
        (".@fema or 1bob@example.org", {"handles": "replace"}, ".@USER or @USER"),
        ("Two dead, power is out, the WHO is here", {"stop_words": "drop"}, "Two dead, power out, WHO"),
        ("WE R SAFE PLS CALL", {}, "WE ARE SAFE PLEASE CALL"),
    ],
)
def test_cleaning_loses_and_invents_nothing_after_either_tokenizer(nlp, blank, text, options, expected):
    if expected:
        assert clean_text(nlp(text), **options) == expected
    assert clean_text(blank(text), **options) == (expected or "I cant go & we gonna wait")


def test_one_noisy_word_does_not_make_codes_noisy(nlp):
    assert changes(nlp("pls avoid M8, call DA Smith, winds N at 10 mph")) == {"pls": "please"}


def test_a_second_run_forgets_the_first(blank):
    doc = blank("the govt is here")
    blank.get_pipe("geo_normalizer").add_words(["govt"])
    assert (blank(doc)[1].norm_, doc[1]._.oov) == ("govt", None)


def test_the_cleaned_text_puts_no_slur_in_an_authors_mouth(nlp):
    assert clean_text(nlp("stay safe my nigga")) == "stay safe my nigga"


def test_cleaning_names_what_is_wrong(nlp):
    for doc, options, cause in [
        (nlp("a"), {"links": "mask"}, "keep, drop"),
        ("a", {}, "takes a Doc"),
    ]:
        with pytest.raises(GeosocialError, match=cause):
            clean_text(doc, **options)


@given(
    st.text()
    | st.lists(st.sampled_from(["u", "r", "sooo", " ", "\n", "#", "@", "'", "RT", "-", "…", "gr8", "İ", "N"])).map(
        "".join
    )
)
def test_any_text_keeps_its_tokens_and_gets_norms_that_are_not_blank(nlp, text):
    doc = nlp(text)
    assert doc.text == text and all(token.norm_ for token in doc)
    assert clean_text(doc) == " ".join(clean_text(doc).split())
