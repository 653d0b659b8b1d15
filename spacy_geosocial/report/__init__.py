"""The report: one HTML page that needs no network."""

from spacy_geosocial.report.boundaries import read_boundaries
from spacy_geosocial.report.page import Report, render_report

__all__ = ["Report", "read_boundaries", "render_report"]
