"""The estimators by the names that the command gives them."""

from spacy_geosocial.users.combining.locator import CombinedLocator
from spacy_geosocial.users.locator import GeotagLocator, Locator
from spacy_geosocial.users.network.backstrom import BackstromLocator
from spacy_geosocial.users.network.locators import HybridLocator, PropagationLocator
from spacy_geosocial.users.profiles.locator import ProfileLocator
from spacy_geosocial.users.text.locators import LanguageModelLocator, LocalWordLocator, PlaceNameLocator, TfidfLocator

METHODS: dict[str, type[Locator]] = {
    "combined": CombinedLocator,
    "geotags": GeotagLocator,
    "profile": ProfileLocator,
    "named-places": PlaceNameLocator,
    "local-words": LocalWordLocator,
    "language-model": LanguageModelLocator,
    "tfidf": TfidfLocator,
    "backstrom": BackstromLocator,
    "propagation": PropagationLocator,
    "hybrid": HybridLocator,
}
