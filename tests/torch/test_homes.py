from dataclasses import replace

import pytest

pytest.importorskip("torch")

from villagers import is_at_home, villagers

from spacy_geosocial.training.homes import NeuralLocator
from spacy_geosocial.users import TooLittleEvidence, User


def test_the_network_places_users_by_text_metadata_or_neighbours():
    users = [replace(user, timezone=user.id[:3]) for user in villagers(each=12, unknown=0)]
    new = [User("Boston90", "wicked"), User("Nairobi90", timezone="Nai"), User("Auckland90", friends=["Auckland1"])]
    homes = NeuralLocator().fit(users).locate([*new, User("silent")])
    assert list(homes) == [user.id for user in new] and all(map(is_at_home, homes, homes.values(), strict=True))


def test_it_needs_known_homes():
    with pytest.raises(TooLittleEvidence, match="known homes"):
        NeuralLocator().fit(villagers(each=3))
