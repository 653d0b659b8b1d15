"""Running a pipeline over posts."""

from spacy_geosocial.run.annotate import annotate
from spacy_geosocial.run.area import learn_area

__all__ = ["annotate", "learn_area"]
