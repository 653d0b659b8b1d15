"""Gazetteers of a region, down to the street."""
