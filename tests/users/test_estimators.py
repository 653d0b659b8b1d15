import pickle
import random

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold
from villagers import CITIES, WORDS, is_at_home, villagers

from spacy_geosocial import users as api
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.users import TooLittleEvidence, User
from spacy_geosocial.users.methods import METHODS

LEARNERS = ["local-words", "language-model", "tfidf", "backstrom", "propagation", "hybrid"]
DENVER, BOSTON, NAIROBI, _ = CITIES.values()


@pytest.mark.parametrize("name", LEARNERS)
def test_each_places_the_unknown_and_survives_cloning_and_pickling(name):
    users = villagers()
    unknown = [user for user in users if not user.home]
    locator = clone(METHODS[name]())
    with pytest.raises(NotFittedError):
        locator.predict(unknown)
    homes = pickle.loads(pickle.dumps(locator.fit(users))).locate(unknown)
    assert len(homes) == len(unknown) and all(map(is_at_home, homes, homes.values(), strict=True))
    assert locator.predict(unknown).tolist() == [list(home[:2]) for home in homes.values()]


@pytest.mark.parametrize("name", LEARNERS)
def test_one_that_learns_says_so_if_no_home_is_known(name):
    with pytest.raises(TooLittleEvidence, match="known"):
        METHODS[name]().fit(villagers(each=3))


def test_homes_can_be_given_as_y_and_searched_over():
    users = villagers(each=10, unknown=0)
    bare, homes = [User(user.id, user.texts) for user in users], [user.home for user in users]
    search = GridSearchCV(
        api.LanguageModelLocator(), {"smoothing": [1e6, 0.1]}, cv=KFold(2, shuffle=True, random_state=1)
    )
    assert search.fit(bare, homes).best_params_ == {"smoothing": 0.1}
    newcomers = search.predict([User("new", "wicked good"), User("silent")])
    assert distance_km(*newcomers[0], *BOSTON) < 25 and np.isnan(newcomers[1]).all()


def test_local_words_are_told_from_common_ones():
    assert set(api.LocalWordLocator().fit(villagers()).local_words_) == set(WORDS.values())


def test_named_places_need_no_known_home():
    texts = ["Traffic in Nairobi again", "back in Nairobi after a week in Boston", "Rain in Nairobi"]
    assert api.PlaceNameLocator().fit([User(1, texts)]).locate()[1].town.name == "Nairobi"


@pytest.mark.parametrize(("rule", "town"), [("first", "Nairobi"), ("frequent", "Denver"), ("median", "Providence")])
def test_geotags_by_each_rule(rule, town):
    around = [BOSTON, (41.824, -71.413), (41.636, -70.934), (42.263, -71.802), (41.49, -71.313)]
    user = User(1, geotags=[NAIROBI, DENVER, DENVER, *around])
    assert api.GeotagLocator(rule).fit([user]).locate()[1].town.name == town


def test_the_median_holds_across_the_date_line():
    fiji = [(-16.43, 179.38), (-16.78, 179.33), (-16.8, -179.99), (-18.23, -178.8), (-16.7, -179.88)]
    assert api.GeotagLocator().fit([User(1, geotags=[DENVER, *fiji])]).locate()[1].town.country == "FJ"


def test_an_unknown_rule_is_refused():
    with pytest.raises(GeosocialError, match="median, frequent, first"):
        api.GeotagLocator("mean").fit([User(1)])


def town_by_ties(*users):
    return api.PropagationLocator().fit(users).locate()["me"].town.name


def test_ties_are_undirected_and_weighted_by_count():
    known = User("d", home=DENVER), User("b", home=BOSTON)
    assert town_by_ties(User("me", friends={"d": 1, "b": 5}), *known) == "Boston"
    assert town_by_ties(User("me", ["hi @D", "so @d", "hi @b"]), *known) == "Denver"
    assert town_by_ties(User("me"), User("d", friends=["me"], home=DENVER)) == "Denver"


def test_a_celebrity_says_less_than_a_friend():
    fans = [User(number, friends=["star"]) for number in range(500)]
    me = User("me", friends={"star": 4, "pal": 1})
    assert town_by_ties(me, User("star", home=BOSTON), User("pal", home=DENVER), *fans) == "Denver"


def test_a_home_spreads_through_someone_who_is_no_user():
    assert town_by_ties(User("me", friends=["cafe"]), User("d", friends=["cafe"], home=DENVER)) == "Denver"


def test_the_hybrid_reaches_users_with_no_ties_and_their_friends():
    homes = api.HybridLocator().fit([*villagers(), User("w", "matatu"), User("x", friends="y"), User("y", "jandals")])
    assert [homes.locate()[name].town.name for name in "wx"] == ["Nairobi", "Auckland"]


def test_backstrom_recovers_how_ties_fall_with_distance():
    chance = random.Random(0)
    points = [(chance.uniform(45, 52), chance.uniform(3, 25)) for _ in range(500)]
    users = [
        User(
            n,
            friends=[m for m in range(n) if chance.random() < 60 * (40 + distance_km(*at, *points[m])) ** -1.3],
            home=at,
        )
        for n, at in enumerate(points)
    ]
    locator = api.BackstromLocator().fit(users)
    assert locator.c_ == pytest.approx(1.3, abs=0.15)
    assert locator.chance_of_tie(np.array(300)) == pytest.approx(60 * 340**-1.3, rel=0.15)
