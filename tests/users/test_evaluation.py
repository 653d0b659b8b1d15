from dataclasses import replace

import pytest
from villagers import CITIES, villagers

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users import ProfileLocator, PropagationLocator, User, evaluate
from spacy_geosocial.users.methods import METHODS

DENVER, BOSTON, NAIROBI, _ = CITIES.values()


def test_the_figures_are_those_of_a_worked_case():
    profiles = ["Denver, CO"] * 4 + [
        "Boulder, CO",
        "Grand Junction, CO",
        "Boston, MA",
        "Nairobi",
        None,
        None,
    ]
    users = [User(number, profile=profile, home=DENVER) for number, profile in enumerate(profiles)]
    users[6].description = "Often in Denver"
    scores = evaluate(users, {"profile": ProfileLocator()}, held_out=1).loc["profile"]
    shares = {"coverage": 0.8, "within_161_km": 0.5, "town": 0.4, "region": 0.6, "country": 0.7, "at_3": 0.6}
    assert scores[list(shares)].to_dict() == pytest.approx(shares)
    assert scores["median_km"] == pytest.approx(39 / 2, abs=2)
    assert scores["mean_km"] == pytest.approx((39 + 316 + 2840 + 14_150) / 8, rel=0.02)


def test_no_method_sees_what_is_held_out():
    """Each of these lives far from all that their other evidence points to, so only a leak could find them."""
    moved = [
        replace(user, home=NAIROBI if number % 2 else None, geotags=[NAIROBI] * 3, profile="ÜT: -1.2833,36.8167")
        for number, user in enumerate(villagers(each=12, unknown=0)[:6])
    ]
    users = [*moved, *villagers(each=12, unknown=0)[6:24]]
    scores = evaluate(users, {name: method() for name, method in METHODS.items()}, [user.id for user in moved])
    assert (scores["at_5"] == 0).all() and (scores["users"] == 6).all()
    assert scores.loc[["combined", "geotags", "profile"], "coverage"].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("each", "held_out", "cause"), [(6, 0.2, "needs 10 users"), (30, 20, "at most 1"), (30, ["Denver0"], "known homes")]
)
def test_what_cannot_be_held_out_is_refused(each, held_out, cause):
    with pytest.raises(GeosocialError, match=cause):
        evaluate(villagers(each), {"walk": PropagationLocator()}, held_out)
