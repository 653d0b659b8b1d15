"""Invented users, who live in a few cities, use their city's word and know their neighbours."""

import random

from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.users import User

CITIES = {
    "Denver": (39.74, -104.98),
    "Boston": (42.36, -71.06),
    "Nairobi": (-1.28, 36.82),
    "Auckland": (-36.85, 174.76),
}
WORDS = {"Denver": "snowpack", "Boston": "wicked", "Nairobi": "matatu", "Auckland": "jandals"}
COMMON = "today coffee work tired lunch music rain happy late weekend".split()


def villagers(each=30, unknown=5, loyalty=1.0, texts=True, seed=0):
    """An id is a city and a number. The first of each city have no `home`. `loyalty` is the share of local evidence."""
    chance = random.Random(seed)

    def usually(city):
        return city if chance.random() < loyalty else chance.choice(list(CITIES))

    return [
        User(
            f"{city}{number}",
            texts=[" ".join([*chance.sample(COMMON, 3), WORDS[usually(city)]])] if texts else (),
            friends=[f"{usually(city)}{chance.randrange(each)}" for _ in range(3)],
            home=None if number < unknown else point,
        )
        for city, point in CITIES.items()
        for number in range(each)
    ]


def is_at_home(user_id, home):
    return distance_km(home.lat, home.lon, *CITIES[user_id.rstrip("0123456789")]) < 25
