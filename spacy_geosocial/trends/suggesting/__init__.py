"""Hashtags for a post, from its words and from what is forecast for its hour (Preoţiuc-Pietro and Cohn, 2013)."""
