import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from villagers import CITIES, is_at_home, villagers

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.users import CombinedLocator, User, locate_users

DENVER, BOSTON, *_ = CITIES.values()


def test_each_kind_of_evidence_is_used_and_named():
    others = [
        User("tagged", geotags=[(39.7512, -104.9963)]),
        User("profiled", profile="Boston, MA"),
        User("naming", ["Stuck in Glasgow traffic"]),
        User("writing", ["matatu"]),
        User("tied", friends=["Auckland7"]),
        User("silent"),
    ]
    homes = locate_users([*villagers(each=12), *others])
    assert all(is_at_home(user.id, homes[user.id]) for user in villagers(each=12))
    assert {user.id: (home.town.name, home.evidence) for user in others if (home := homes.get(user.id))} == {
        "tagged": ("Denver", ("geotags",)),
        "profiled": ("Boston", ("profile",)),
        "naming": ("Glasgow", ("named places",)),
        "writing": ("Nairobi", ("text",)),
        "tied": ("Auckland", ("network",)),
    }


def test_a_home_is_the_centre_of_a_town_even_if_it_was_given():
    house = 39.7512, -104.9963
    users = [
        User(1, home=house),
        User(2, geotags=[house] * 3),
        User(3, profile="39.7512,-104.9963"),
        User(4, friends=[1]),
    ]
    homes = locate_users(users)
    denver = world().find("Denver")[0]
    assert [home[:2] for home in homes.values()] == [(denver.lat, denver.lon)] * 4
    assert (homes[1].confidence, homes[1].evidence) == (1, ("given",))


def test_evidence_that_agrees_raises_the_confidence_and_a_rival_is_listed():
    homes = locate_users(
        [
            User("alone", profile="Denver, CO"),
            User("agreeing", profile="Denver, CO", geotags=[DENVER]),
            User("torn", profile="Denver, CO", geotags=[BOSTON] * 3),
        ]
    )
    assert homes["torn"].confidence < homes["alone"].confidence < homes["agreeing"].confidence
    assert [town.name for town in (homes["torn"].town, *homes["torn"].alternatives)] == ["Boston", "Denver"]


def test_with_no_known_home_a_profile_spreads_and_does_not_vouch_for_itself():
    homes = locate_users([User("a", profile="Denver, CO", friends=["b"]), User("b"), User("c", profile="Denver, CO")])
    assert homes["b"].town.name == "Denver" and homes["b"].confidence < homes["a"].confidence
    assert homes["a"].evidence == ("profile",)


def test_a_visit_is_not_confirmed_by_the_words_that_were_learned_from_it():
    visitors = [User(name, ["great festival"], "Tucson, AZ", geotags=[(43.52, -86.37)]) for name in "abc"]
    home = locate_users([*villagers(each=12), *visitors])["a"]
    assert (home.town.name, home.evidence) == ("Tucson", ("profile",))


@pytest.mark.parametrize("loyalty", [0.3, 0.7])
def test_the_confidence_is_calibrated(loyalty):
    users = villagers(each=200, unknown=100, loyalty=loyalty, texts=False)
    locator = CombinedLocator().fit(users)
    homes = locator.locate([user for user in users if not user.home])
    right = np.mean(list(map(is_at_home, homes, homes.values(), strict=True)))
    assert locator.calibrated_on_ == 400
    assert np.mean([home.confidence for home in homes.values()]) == pytest.approx(right, abs=0.08)


def test_nothing_to_go_on_gives_no_homes():
    assert locate_users([]) == {}
    strangers = [
        User(1, "lol", friends=[2, "ghost", 1]),
        User(2, geotags=[(0, 0)], home=(0, 0)),
        User(3, home=math.nan),
    ]
    assert locate_users(strangers) == {}


@pytest.mark.parametrize("friends", ["", [""], [None], [math.nan], {math.nan: 2}, pd.NA, [pd.NA]])
def test_a_missing_friend_ties_nobody_together(friends):
    assert list(locate_users([User("a", home=DENVER, friends=friends), User("b", home=pd.NA, friends=friends)])) == [
        "a"
    ]


def test_a_friend_from_a_column_of_floats_is_found():
    assert locate_users([User(7, home=DENVER), User(8, friends=pd.Series([7, None]))])[8].town.name == "Denver"


def test_friends_on_both_sides_of_the_date_line_are_neighbours():
    fiji = [User("w", home=(-16.78, 179.33)), User("e", home=(-16.8, -179.99)), User("far", home=DENVER)]
    home = locate_users([*fiji, User("me", friends=["w", "e", "far"])])["me"]
    assert home.town.country == "FJ"


@pytest.mark.parametrize(
    ("users", "cause"),
    [
        ([User(1), User("1")], "two users have the id"),
        ([{"id": 1}], "must be a User"),
        ([User("a", home=(-104.9, 39.7))], "user 'a': a home must be"),
        ([User("a", geotags=(39.7, -104.9))], "user 'a': a geotag must be"),
        ([User("a", friends={"b": -1})], "0 or more"),
    ],
)
def test_bad_users_are_refused_clearly(users, cause):
    with pytest.raises(GeosocialError, match=cause):
        locate_users(users)


POINTS = st.tuples(st.floats(-90, 90), st.floats(-180, 180)) | st.sampled_from(list(CITIES.values()))
TEXTS = st.text(max_size=20) | st.sampled_from(["in Boston, MA", "hi @1", "Texas", "Asia/Tokyo"])
FIELDS = st.tuples(
    st.lists(TEXTS, max_size=2),
    *[st.none() | TEXTS] * 3,
    st.lists(POINTS, max_size=2),
    st.lists(st.integers(0, 7), max_size=3),
    st.none() | POINTS,
)


@settings(max_examples=15)
@given(st.lists(FIELDS, min_size=1, max_size=6))
def test_any_users_give_towns_and_chances(rows):
    for home in locate_users(User(number, *fields) for number, fields in enumerate(rows)).values():
        assert home.town.kind == "city" and home[:2] == (home.town.lat, home.town.lon) and home.evidence
        assert 0 <= home.town_confidence <= home.confidence <= 1
        assert 0 <= home.region_confidence <= home.country_confidence <= 1
