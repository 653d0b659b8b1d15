from datetime import UTC, datetime, timedelta

import pytest

from spacy_geosocial.posts import Post
from spacy_geosocial.report import render_report
from spacy_geosocial.run import annotate

REQUESTS = {
    "ppl trapped on Elm St in port arthur, pls send boats": ["Rescue"],
    "Family of 5 on the roof in Dickinson, TX. Call 409-555-0142": ["Rescue"],
    "Two children are stranded at 8 Quince Street, please RT #PrayForTulsa": ["Rescue"],
    "Can you help? Nurse stranded at 30 Quince Ct, 409-555-0142": ["Rescue"],
    "Blankets needed at the gym if you can spare any": ["Supplies"],
    "my grandma in Beaumont, TX needs oxygen and the road is cut off": ["Medical"],
    "Please help me find my brother, missing since the flood": ["Missing"],
    "We have had no clean water or food for three days in Baytown": ["Water", "Food"],
    "Urgently needed at the camp: tents, blankets and baby formula": ["Food", "Shelter", "Supplies"],
    **{
        text: ["Rescue"]
        for text in (
            "My mom was at home when the water came and she is trapped in the attic in Baytown",
            "Please pray and send a boat, we are trapped at 19 Larch Street in Houston",
            "Two adults and a dog trapped at 7 Birch Rd in Katy",
            "Can someone come get us? Water is in the house and we have a newborn",
            "Anyone available with a boat? Family stuck at 31 Oak Ct, Humble",
            "My sister is trapped in Katy. Her kids are safe but she needs a boat",
            "Family of 4 has not been rescued yet, still on the roof at 6 Pine St",
            "Our building collapsed, my son is inside, help",
            "There is a man on the roof at 4 Alder St and the water is rising, please help",
            "A woman is on the roof in Katy with flood water all around",
            "Save us, the water is rising in Cainta",
        )
    },
    "Our house was destroyed and we need water in Tacloban": ["Water"],
    "We have no money and no food in Tacloban, please help": ["Food"],
    "The flood is at the second floor of the hospital. Please send help": ["Help"],
}
OTHERS = [
    "Flood victims need food and water. Donate now at example.org",
    "We have a boat and can rescue anyone who needs help in Baytown",
    "If you need rescue, call the emergency line and stay on the roof",
    "Free water is available at the library for those in need",
    "The family trapped on Elm St has been rescued",
    "We do not need any more blankets at the shelter",
    "Death toll rises to 40, with 200 missing",
    "Thousands stranded as airports close, officials say",
    "Praying for all the people trapped in the flood",
    "Need drinking water in Baytown? Come to the library",
    "What is your address? How many are in need of rescue?",
    "I need to buy food for the party",
    "We need a bigger boat lol",
    "The robbery suspect was last seen running past the library in Katy",
    "Who is that man on the roof in this picture of the parade?",
    "The consulate answers its citizens on 409-555-0142 and at sos@example.org",
    "No water damage at our house in Katy",
    "Firefighters rescue family trapped in car in Katy",
    "We were trapped for six hours at 5 Elm St but a boat came",
    "My dog is stuck on the roof at 8 Elm St, please help",
    "Three horses stranded in a field need rescue",
]
NOW = datetime(2026, 6, 15, tzinfo=UTC)


@pytest.fixture(scope="module")
def worklist(nlp, data_of):
    """Of posts that are texts, or a text with its age in hours and any other fields."""

    def run(*posts):
        posts = [(post, 0, {}) if isinstance(post, str) else (*post, {})[:3] for post in posts]
        made = [Post(str(n), text, NOW - timedelta(hours=age), **rest) for n, (text, age, rest) in enumerate(posts)]
        rows = data_of(render_report(annotate(nlp, made), "Requests"))["worklist"]
        return [row | {"texts": [posts[int(number)][0] for number in row["ids"]]} for row in rows]

    return run


def test_requests_are_told_from_appeals_offers_advice_and_news(worklist):
    assert {row["texts"][0]: row["needs"] for row in worklist(*REQUESTS, *OTHERS)} == REQUESTS


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ("We need rescue in Tulsa", "We need blankets in Tulsa"),
        ("A baby is trapped in Tulsa, please help", "A man is trapped in Tulsa, please help"),
        (("We need water in Tulsa", 1), ("They need water in Tulsa", 30)),
        ("We need water in Tulsa", "We need water in Oklahoma"),
        ("We need water in Oklahoma", "We need water, the flood took everything"),
        ("We need water at 12 Larkspur Lane in Tulsa", "We need water in Tulsa"),
    ],
)
def test_the_rank_follows_urgency_recency_and_precision(worklist, higher, lower):
    first, second = worklist(lower, higher)
    assert first["ids"] == ["1"] and first["score"] > second["score"]


def test_copies_and_one_authors_repeats_are_not_independent(worklist):
    [row] = worklist(
        ("We need drinking water at the school in Tulsa", 3, {"author": "one"}),
        ("we need drinking water at the school in Tulsa!! https://example.org/1", 2, {"author": "two"}),
        ("Still without water in Tulsa, please hurry", 2, {"author": "One"}),
        ("RT @one: Tulsa needs water badly", 1, {"author": "three"}),
        ("Water needed for 40 people in Tulsa", 0, {"author": "four"}),
    )
    assert (len(row["texts"]), row["independent"]) == (4, 2)


def test_different_households_have_a_row_each(worklist):
    rows = worklist(
        "My family is trapped in Tulsa",
        "Our neighbours are on the roof in Tulsa, send a boat",
        *(f"We are trapped at {house} Larkspur Lane in Tulsa" for house in (12, 14)),
        "Two people still trapped at 12 Larkspur Lane in Tulsa, please hurry",
        *(("We are trapped by the flood, please help", 0, {"geotag": (36.15, lon)}) for lon in (-95.99, -95.95)),
    )
    assert sorted(row["independent"] for row in rows) == [1, 1, 1, 1, 1, 2]
    assert None not in [row["reading"] for row in rows]


def test_a_copy_that_adds_a_need_is_not_lost(worklist):
    rows = worklist(
        ("People at the school in Tulsa need water", 1), "People at the school in Tulsa need water and insulin"
    )
    assert [row["needs"][0] for row in rows] == ["Medical", "Water"]


def test_a_post_that_names_two_distant_towns_is_not_surely_placed(worklist):
    rows = worklist("We need water in Tulsa, Oklahoma", "We need food in Denver, tell Chicago")
    assert [row["isSure"] for row in rows] == [True, False]


def test_a_guess_in_another_country_is_outside_the_area(nlp, data_of):
    records = list(annotate(nlp, [Post("1", "We need water in Tulsa"), Post("2", "We need water in Lyon")]))
    records[0]["analysis"]["places"][0]["in_area"] = "inside"
    records[1]["analysis"]["places"][0] |= {"in_area": "ambiguous", "confidence": 0.4}
    places = data_of(render_report(records, "Requests"))["places"]
    assert {place["name"]: place["isOutside"] for place in places} == {"Tulsa": False, "Lyon": True}


def test_a_distance_from_a_town_widens_the_radius(worklist):
    town, around = worklist("We need water in Boulder", "We need food 20 miles from Boulder")
    assert around["radius"] > town["radius"] + 32 and not around["isSure"]
