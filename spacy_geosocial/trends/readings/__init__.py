"""Posts joined to the readings of nearby stations."""

from spacy_geosocial.trends.readings.join import join_readings
from spacy_geosocial.trends.readings.positions import post_positions
from spacy_geosocial.trends.readings.reader import read_readings

__all__ = ["join_readings", "post_positions", "read_readings"]
