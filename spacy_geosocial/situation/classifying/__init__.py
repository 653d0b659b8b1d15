"""Sorting posts into classes by what they report."""
