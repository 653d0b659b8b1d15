"""Putting noisy words into their standard form."""
