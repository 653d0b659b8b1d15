"""Check-ins: how many each kind of venue will have, and the kind of each user's next venue."""

from spacy_geosocial.trends.checkins.prediction import compare_next_venue, next_venue
from spacy_geosocial.trends.checkins.reader import read_checkins
from spacy_geosocial.trends.checkins.volumes import count_checkins, forecast_checkins

__all__ = ["compare_next_venue", "count_checkins", "forecast_checkins", "next_venue", "read_checkins"]
