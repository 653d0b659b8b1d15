"""Where authors live: each home is a town's centre, inferred from geotags, profiles, texts and ties."""

from spacy_geosocial.users.authors import Authors
from spacy_geosocial.users.combining.locator import CombinedLocator, locate_users
from spacy_geosocial.users.evaluation import evaluate
from spacy_geosocial.users.locator import GeotagLocator, Locator
from spacy_geosocial.users.network.backstrom import BackstromLocator
from spacy_geosocial.users.network.locators import HybridLocator, PropagationLocator
from spacy_geosocial.users.privacy import count_homes, user_rows
from spacy_geosocial.users.profiles.locator import ProfileLocator, resolve_profiles
from spacy_geosocial.users.text.locators import LanguageModelLocator, LocalWordLocator, PlaceNameLocator, TfidfLocator
from spacy_geosocial.users.user import Home, TooLittleEvidence, User

__all__ = [
    "Authors",
    "BackstromLocator",
    "CombinedLocator",
    "GeotagLocator",
    "Home",
    "HybridLocator",
    "LanguageModelLocator",
    "LocalWordLocator",
    "Locator",
    "PlaceNameLocator",
    "ProfileLocator",
    "PropagationLocator",
    "TfidfLocator",
    "TooLittleEvidence",
    "User",
    "count_homes",
    "evaluate",
    "locate_users",
    "resolve_profiles",
    "user_rows",
]
