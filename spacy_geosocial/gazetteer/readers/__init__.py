"""Readers of the files that the gazetteer of a region is built from."""
