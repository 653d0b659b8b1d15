import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial import GeosocialError, run, summarize
from spacy_geosocial.posts import make_doc, read_posts
from spacy_geosocial.situation.summaries.summarizer import METHODS, Summarizer


def texts_of(summary):
    return [sentence.text for sentence in summary.sentences]


@pytest.fixture(scope="module")
def demo(nlp, root):
    return list(nlp.pipe(make_doc(nlp, post) for post in read_posts(root / "corpus/invented_posts.csv")))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [12, 60, 200])
def test_a_summary_fills_its_budget_and_cites_its_posts(demo, method, words):
    summary = summarize(demo, words, method=method)
    assert summary.optimal and 0.7 * words < len(summary.text.split()) <= words
    for sentence in summary.sentences:
        assert sentence.ids == tuple(demo[post]._.post["id"] for post in sentence.posts)
        source = " ".join(demo[post].text for post in sentence.posts).lower()
        assert all(word in source for word in re.findall(r"\w+", sentence.text.lower()) if word != "and")


def test_reports_come_before_chatter(hourly):
    docs = hourly(
        "omg I love my new shoes!!",
        "Flood water has cut the highway at Conroe, 40 drivers stranded",
        "Praying for you all!",
    )
    assert summarize(docs, 12).sentences[0].posts == (1,)


def test_records_give_what_docs_give(nlp, root, demo):
    assert summarize(run.annotate(nlp, read_posts(root / "corpus/invented_posts.csv"))) == summarize(demo)


def test_every_process_gives_the_same_summary(root, demo):
    code = (
        "import sys, spacy_geosocial as g; from spacy_geosocial import posts, run\n"
        "print(ascii(g.summarize(run.annotate(g.load(), posts.read_posts(sys.argv[1]))).text))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, root / "corpus/invented_posts.csv"], text=True)
    assert printed.strip() == ascii(summarize(demo).text)


@pytest.mark.parametrize(
    ("posts", "joined"),
    [
        (
            [
                "Dharara Tower built in 1832 collapses in Kathmandu during earthquake",
                "Historic Dharara Tower Collapses in Kathmandu after 7.9 Earthquake",
            ],
            "Dharara Tower built in 1832 collapses in Kathmandu after 7.9 earthquake.",
        ),
        (
            ["Typhoon Zorba destroys homes", "Typhoon Zorba topples power lines"],
            "Typhoon Zorba (destroys homes and topples power lines|topples power lines and destroys homes).",
        ),
        (
            ["Two schools flooded in Port Arthur", "Hospital evacuated in Port Arthur", "Roads closed in Port Arthur"],
            r"[\w ]+, [\w ]+ and [\w ]+ in Port Arthur.",
        ),
    ],
)
def test_posts_are_joined(hourly, posts, joined):
    [sentence] = summarize(hourly(*posts)).sentences
    assert re.fullmatch(joined, sentence.text)
    assert sorted(sentence.posts) == list(range(len(posts))) and sentence.joined == len(posts)
    assert not any(sentence.joined for sentence in summarize(hourly(*posts), method="extractive").sentences)


@pytest.mark.parametrize(
    "posts",
    [
        ["12 dead in Gorkha", "40 dead in Patan"],
        ["Second bridge collapses in Kathmandu overnight", "Bridge collapses in Kathmandu killing 12"],
        ["Dog of mayor rescued in Patan", "Mayor rescued in Patan after two days"],
        ["Typhoon Zorba hits Davao", "Typhoon Zorba kills 40"],
        ["Six rescued after Typhoon Zorba hits Philippines", "Typhoon Zorba hits Philippines near Davao"],
        [
            "Dharara Tower built in 1832 did not collapse in Kathmandu",
            "Dharara Tower did collapse in Kathmandu at noon",
        ],
        ["Police say Elm Dam leaks in Tulsa", "Elm Dam leaks in Tulsa after storm"],
        ["Police kill suspect in Boston", "Children injured in Boston"],
        ["No schools flooded in Port Arthur", "Hospital evacuated in Port Arthur"],
    ],
)
def test_posts_about_different_things_are_not_joined(hourly, posts):
    assert not any(sentence.joined for sentence in summarize(hourly(*posts)).sentences)


SUBJECTS, VERBS = ["homes", "schools", "bridges"], ["flooded", "destroyed", "burned"]
NUMBERS, PLACES, CAUSES = ["12", "40", "no"], ["Gorkha", "Patan", "Kathmandu"], ["", " after quake", " during storm"]
reports = st.tuples(*map(st.sampled_from, (NUMBERS, SUBJECTS, VERBS, PLACES, CAUSES)))
FORMS = ["{} {} {} in {}{}", "Typhoon Zorba leaves {} {} {} in {}{}", "Nepal earthquake: {} {} {} in {}{}"]


@settings(max_examples=200)
@given(st.lists(st.tuples(reports, st.sampled_from(FORMS)), min_size=2, max_size=7), st.integers(8, 60))
def test_no_number_place_or_negation_moves_to_another_subject(nlp, posts, words):
    summary = summarize(nlp.pipe(form.format(*report) for report, form in posts), words)
    for sentence in summary.sentences:
        sources = [posts[post][0] for post in sentence.posts]
        clauses = list(
            re.finditer(r"(12|40|[Nn]o) (\w+) (\w+)(?=.*? in (\w+)((?: after| during) \w+)?)", sentence.text)
        )
        assert len(clauses) == len(re.findall("|".join(VERBS), sentence.text)) > 0
        for number, subject, verb, place, cause in (clause.groups("") for clause in clauses):
            assert (number.lower(), subject, verb, place, cause) in sources


@pytest.mark.parametrize(
    "recalled", ["May 3, 1921 front page | Landslide in Gorkha; 900 dead", "In 1921, a landslide hit Gorkha. 900 died"]
)
def test_a_toll_from_an_earlier_century_is_not_in_the_range(hourly, recalled):
    docs = hourly("Landslide kills 12 in Gorkha", "Death toll in Gorkha landslide rises to 40", recalled)
    assert "dead: 12 to 40]" in summarize(docs).text


def test_the_latest_figure_is_shown_with_its_time_and_the_range(hourly):
    docs = hourly(
        "Landslide kills 12 in Gorkha",
        "Dozens dead in Gorkha landslide as rescuers dig",
        "Death toll in Gorkha rises to 1,040",
        "Officials lower the count to 940 dead in Gorkha",
        "RT @desk: Landslide kills 12 in Gorkha",
        "7 dead in Patan",
    )
    for order in (docs, docs[::-1]):
        assert sorted(summarize(order).text.splitlines()) == [
            "7 dead in Patan. [2026-06-14 11:00 UTC; as reported then]",
            "Officials lower the count to 940 dead in Gorkha. [2026-06-14 09:00 UTC; dead: 12 to 1,040]",
        ]


@pytest.mark.parametrize(
    "later",
    [
        "Gorkha toll rises from 12 to 40",
        "Number of dead in Gorkha rises to 40",
        "Forty people have lost their lives in Gorkha",
        "Correction: 40 dead in Gorkha",
        "Toll rises to 40 in Gorkha #NoWords",
    ],
)
def test_a_new_toll_is_read_however_it_is_put_and_a_late_repost_does_not_undo_it(hourly, later):
    summary = summarize(hourly("12 dead in Gorkha", later, "RT @desk: Gorkha quake leaves 12 dead"))
    assert [(sentence.posts, sentence.note) for sentence in summary.sentences] == [((1,), "dead: 12 to 40")]


@pytest.mark.parametrize(
    "posts",
    [
        ["5 people trapped in a school in Kathmandu", "2 people trapped in a hotel in Kathmandu"],
        ["Nepal quake death toll rises to 100", "Bus crash in Nepal kills 3"],
        ["100 dead in Nepal", "In 1934 a quake killed 8,500 in Nepal"],
        ["100 dead in Nepal", "Nepal toll could reach 10,000"],
        ["100 dead in Nepal", "3 of the dead in Nepal are children"],
        ["Magnitude 7.8 earthquake hits Nepal", "Second earthquake of magnitude 6.7 hits Nepal"],
        ["FİVE dead in Izmir", "Quake KİLLED 5 in Izmir"],
    ],
)
def test_figures_of_different_things_both_stand(hourly, posts):
    assert sorted(summarize(hourly(*posts)).text.splitlines()) == sorted(f"{post}." for post in posts)


def test_among_many_figures_one_old_headline_does_not_lower_the_toll(hourly):
    rising = [f"Death toll in Gorkha rises to {toll}" for toll in range(100, 1000, 100)]
    for late, shown in [
        (["Gorkha toll touches 310"], "900"),
        (["Gorkha toll cut to 310", "310 dead in Gorkha"], "310"),
    ]:
        [sentence] = summarize(hourly(*rising, *late)).sentences
        assert shown in sentence.text and sentence.note == "dead: 100 to 900"


def test_a_call_for_help_outlives_the_figure_beside_it(hourly):
    summary = summarize(hourly("12 dead in Gorkha. The hospital needs blood", "40 dead in Gorkha"))
    assert {sentence.posts: sentence.note for sentence in summary.sentences} == {
        (0,): "dead: 12 to 40, latest 40",
        (1,): "dead: 12 to 40",
    }


def test_a_state_that_is_reported_again_is_the_later(hourly):
    summary = summarize(hourly("Story Bridge closed", "Story Bridge reopened", "Story Bridge closed"))
    assert texts_of(summary) == ["Story Bridge reopened.", "Story Bridge closed."]


def test_with_no_times_the_commonest_figure_is_shown(nlp):
    docs = nlp.pipe(["Fire in Tulsa: 5 injured", "Tulsa blaze leaves five people injured", "9 injured in Tulsa"])
    assert {sentence.note for sentence in summarize(docs).sentences} == {"injured: 5 to 9"}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Bridge closed", "Bridge reopened"),
        ("Kathmandu airport is shut", "The airport in Kathmandu is open again"),
        ("Police have closed the Story Bridge", "Story Bridge is not closed"),
        ("Tap water in Flint is safe to drink", "Tap water in Flint is not safe to drink"),
        ("Tsunami warning issued for Hawaii", "Tsunami warning cancelled for Hawaii"),
        ("No power in Canmore", "Power is back in Canmore"),
        ("Power is out in Ipswich", "Power restored in Ipswich"),
    ],
)
def test_posts_that_contradict_each_other_are_shown_together_or_not_at_all(hourly, earlier, later):
    docs = hourly(earlier, later)
    assert summarize(docs).text.splitlines() == [
        f"{earlier}. [2026-06-14 06:00 UTC; reports differ: the earlier]",
        f"{later}. [2026-06-14 07:00 UTC; reports differ: the later]",
    ]
    assert summarize(docs, 16).text == ""
    assert texts_of(Summarizer(docs).summary(among=[0])) == [f"{earlier}.", f"{later}."]


@pytest.mark.parametrize(
    "posts",
    [
        ["The airport in Kathmandu is shut", "The airport in Pokhara is open"],
        ["Story Bridge is closed", "Story Bridge will reopen at six"],
        ["Story Bridge is closed", "Story Bridge was open yesterday"],
        ["Story Bridge is closed", "Story Bridge is closed, this is no joke"],
        ["The school on Elm St in Houston is closed", "The school on Oak Ave in Houston is open"],
        ["Story Bridge is closed", "Is Story Bridge open?"],
    ],
)
def test_other_places_forecasts_and_questions_contradict_nothing(hourly, posts):
    assert {sentence.note for sentence in summarize(hourly(*posts)).sentences} == {None}


LEAD = "The river has broken its banks at Gympie"
FILLER = "Emergency crews have spent the whole of the night going from door to door in the lowest stre"


@pytest.mark.parametrize(
    ("post", "clean"),
    [
        (f"RT @desk: {LEAD} http://t.co/a1 #qldfloods #bigwet", f"{LEAD}."),
        (f"So sad RT @a: RT @b: BREAKING: {LEAD}!!! 😢 via @desk", f"{LEAD}!"),
        (f"@friend {LEAD}. Pls RT", f"{LEAD}."),
        (f"{LEAD}: {FILLER}... http://t.co/a1", f"{LEAD}."),
        (f"RT @desk: {LEAD}. {FILLER}…", f"{LEAD}."),
        (f"{LEAD}. See the map at http://t.co/a1", f"{LEAD}."),
        (f"{LEAD} - Daily Herald http://t.co/a1", f"{LEAD}."),
        ("Roads &amp; rail cut in #gympie #bigwet", "Roads & rail cut in Gympie."),
        ("12 homes flooded #Gympie", "12 homes flooded (Gympie)."),
        ("Residents told to leave Zone A", "Residents told to leave Zone A."),
        (f"RT @a_desk_with_a_long_name: {FILLER}…", ""),
        ("Please RT: family of 5 trapped in Patan", "Family of 5 trapped in Patan."),
        ("Give blood today. RT to spread the word.", "Give blood today."),
        ("Can someone please help RT @a: 5 trapped in Patan", "5 trapped in Patan."),
        ("Trapped on the roof, water rising #nopower", "Trapped on the roof, water rising (no power)."),
        ("We urgently need #water #insulin", "We urgently need water, insulin."),
        ("Floods have reached #Calgary #Banff #abflood", "Floods have reached Calgary, Banff."),
        ("#Pakistan #news Floods batter Australia", "Floods batter Australia."),
        ("A spider saves her young during #qldfloods. Via @desk", "A spider saves her young during #qldfloods."),
        ("#Unsafe Tap water in Flint", "Tap water in Flint (Unsafe)."),
        ("Tap water 🚫 safe in Flint", "Tap water 🚫 safe in Flint."),
        ("The hospital needs blood group O-", "The hospital needs blood group O-."),
        ("The roof of the school has fallen in", "The roof of the school has fallen in."),
        (
            "Go to the shelter http://t.co/a1 only if you live in zone B",
            "Go to the shelter only if you live in zone B.",
        ),
        ("evac order: la canada, la crescenta", "Evac order: la canada, la crescenta."),
        ("#Video of the flooded weir at Gympie http://t.co/a1", "Video of the flooded weir at Gympie."),
        (f"{LEAD}  . Two roads are cut", f"{LEAD}. Two roads are cut."),
        (f"{LEAD}. The ferry is to keep running throughout http://t.co/a1", f"{LEAD}."),
        (f"Nope RT @desk: {LEAD}", ""),
        (f"FALSE RT @desk: {LEAD}", ""),
        (f"{LEAD} #hoax", ""),
        (f"{LEAD} http://t.co/a1 not true", ""),
        (f"The water has gone down RT @desk: {LEAD}", "The water has gone down."),
        ("El río se ha desbordado y hay muchas casas inundadas", ""),
    ],
)
def test_sentences_read_cleanly_and_never_drop_a_denial(nlp, post, clean):
    assert summarize([nlp(post)]).text == clean


def test_empty_and_repetitive_input_give_an_empty_or_a_short_summary(nlp):
    assert summarize([]).text == summarize(nlp.pipe(["", " ", "http://t.co/a1", "🙏"])).text == ""
    [sentence] = summarize(nlp.pipe([LEAD, *[f"RT @desk: {LEAD}"] * 200])).sentences
    assert sentence.text == f"{LEAD}." and sentence.posts == tuple(range(201))


PARTS = ["RT", "@a", ":", "#Tulsa", "#", "http://t.co/a", "…", "...", ".", "(", ")", "“", "-", "\n", "&amp;", "İ"]
PARTS += ["12", "dead", "in", "Tulsa", "bridge", "closed", "open", "not", "via", "(cont)", "toll", "the", "x" * 90]


@given(st.lists(st.lists(st.sampled_from(PARTS) | st.text(max_size=4), max_size=14).map(" ".join), max_size=6))
def test_any_posts_give_a_summary_within_its_budget(hourly, texts):
    summary = summarize(hourly(*texts), 25)
    assert len(summary.text.split()) <= 25 and "http://t.co" not in summary.text


def test_a_solver_with_no_time_gives_its_best_and_says_so(demo):
    summary = summarize(demo, 100, seconds=0)
    assert not summary.optimal and 70 < len(summary.text.split()) <= 100


def test_wrong_arguments_get_a_clear_error(nlp, demo):
    with nlp.select_pipes(disable=["geo_concepts"]):
        bare = nlp(LEAD)
    for arguments, cause in [
        (([LEAD],), "must be a Doc"),
        ((demo[0],), "a list of annotated posts"),
        (([bare],), "geo_concepts"),
        ((demo, 0), "words is 0"),
    ]:
        with pytest.raises(GeosocialError, match=cause):
            summarize(*arguments)
