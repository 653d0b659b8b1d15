"""Places and their names."""

from spacy_geosocial.gazetteer.place import Place
from spacy_geosocial.gazetteer.store import Gazetteer, world

__all__ = ["Gazetteer", "Place", "world"]
