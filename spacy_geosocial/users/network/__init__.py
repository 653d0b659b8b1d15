"""Whom users know."""
