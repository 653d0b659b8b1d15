"""Sparse weights for authors and words together, after Lampos, Preoţiuc-Pietro and Cohn (2013)."""

from spacy_geosocial.trends.bilinear.estimators import BEN, BGGR, BGL, LEN
from spacy_geosocial.trends.bilinear.explanation import Explanation, explain_series
from spacy_geosocial.trends.bilinear.posts import weightiest_posts

__all__ = ["BEN", "BGGR", "BGL", "LEN", "Explanation", "explain_series", "weightiest_posts"]
