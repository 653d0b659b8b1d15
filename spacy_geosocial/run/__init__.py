"""Running a pipeline over posts."""

from spacy_geosocial.run.annotate import annotate
from spacy_geosocial.run.area import learn_area
from spacy_geosocial.run.components import choose_components
from spacy_geosocial.run.filters import Filters

__all__ = ["Filters", "annotate", "choose_components", "learn_area"]
