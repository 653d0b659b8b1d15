import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.situation.duplicates import group_duplicates

REPORT = "Crews say the old stone bridge over the river is closed to all traffic because of rising water"


@pytest.mark.parametrize(
    "copy",
    [
        f"RT @desk: {REPORT} http://t.co/a1",
        f"“@desk: {REPORT.upper()}!” via @other",
        f"Wow. {REPORT} #news #bigwet",
        f"BREAKING: {REPORT} - Daily Courier",
        REPORT.replace("say the old", "say that the historic old"),
        REPORT.replace("rising water", "#RisingWater - Reuters"),
        f"RT @a_desk_with_a_long_name: RT @desk: {REPORT[:-3]}…",
    ],
)
def test_a_repost_or_a_near_copy_joins_its_original(nlp, copy):
    assert group_duplicates(nlp.pipe(["Lovely tea this morning", REPORT, copy])) == [0, 1, 1]


@pytest.mark.parametrize(
    "other",
    [
        REPORT.replace("is closed", "is not closed"),
        REPORT.replace("is closed", "isn't closed"),
        REPORT.replace("closed", "open"),
        REPORT.replace("bridge", "tunnel"),
        REPORT.replace("is closed", "is almost closed"),
        f"{REPORT} until 6",
        f"{REPORT} in Tulsa",
        f"{REPORT} #Tulsa",
        f"{REPORT} #NotTrue",
        f"FALSE: {REPORT}",
        f"{REPORT}?",
        f"{REPORT} and ice",
        f"{REPORT} #insulin",
        f"{REPORT} ❌",
        REPORT.replace("is closed", "is far from closed"),
        REPORT.replace("old stone", "old north stone"),
    ],
)
def test_a_post_that_says_something_else_stays_apart(nlp, other):
    assert group_duplicates(nlp.pipe([REPORT, other])) == [0, 1]


facts = st.tuples(
    st.sampled_from(["", "3 ", "30 ", "three hundred "]),
    st.sampled_from(["", " in Tulsa", " in Denver", " in #Boise"]),
    st.sampled_from(["", "not "]),
)
wrappings = st.sampled_from(["{}", "RT @desk: {}", "{} http://t.co/a1", "Oh dear {} #news", "{} so sad"])


@given(st.lists(st.tuples(facts, wrappings), max_size=12))
def test_posts_that_differ_in_a_number_a_place_or_a_negation_are_never_merged(nlp, posts):
    report = "Officials confirm that {}families{} have {}been moved out of their flooded homes by boat this morning"
    firsts = group_duplicates(nlp.pipe(wrapping.format(report.format(*fact)) for fact, wrapping in posts))
    assert [posts[first][0] for first in firsts] == [fact for fact, _ in posts]
    assert all(
        firsts[posts.index(post)] == first <= position
        for position, (post, first) in enumerate(zip(posts, firsts, strict=True))
    )


@pytest.mark.parametrize(
    "pair",
    [
        ("Need O+ blood at the hospital now", "Need O- blood at the hospital now"),
        ("It is 5 degrees in the shelter", "It is -5 degrees in the shelter"),
        ("@one is missing since the quake", "@other is missing since the quake"),
    ],
)
def test_a_sign_or_a_handle_can_be_the_whole_difference(nlp, pair):
    assert group_duplicates(nlp.pipe(pair)) == [0, 1]


def test_swapped_figures_and_bare_links_stay_apart(nlp):
    texts = ["Officials now count 12 dead and 40 injured", "Officials now count 40 dead and 12 injured"]
    assert group_duplicates(nlp.pipe([*texts, "http://t.co/a", "http://t.co/b", "http://t.co/a"])) == [0, 1, 2, 3, 2]


def test_the_same_words_from_two_towns_are_two_reports(nlp):
    points = [(39.8, -89.6), (42.1, -72.6), (39.8, -89.7)]
    posts = [Post("", "Streets are flooded in Springfield", geotag=point) for point in points]
    assert group_duplicates(nlp.pipe(make_doc(nlp, post) for post in posts)) == [0, 1, 0]
