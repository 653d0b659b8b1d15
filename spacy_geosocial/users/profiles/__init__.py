"""The location, description and time zone of a profile."""
