"""Summaries of a collection of posts."""
