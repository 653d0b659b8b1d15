"""The report: one HTML page that needs no network."""

from spacy_geosocial.report.page import render_report

__all__ = ["render_report"]
