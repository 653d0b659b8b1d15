"""Today's value of a series that arrives late, from the terms of posts (Lampos and Cristianini, 2012)."""

from spacy_geosocial.trends.nowcasting.nowcaster import Nowcaster, nowcast
from spacy_geosocial.trends.nowcasting.references import reference_terms

__all__ = ["Nowcaster", "nowcast", "reference_terms"]
