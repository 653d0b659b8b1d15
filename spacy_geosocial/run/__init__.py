"""Running a pipeline over posts."""

from spacy_geosocial.run.annotate import annotate

__all__ = ["annotate"]
