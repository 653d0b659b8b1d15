"""Fear, sadness, joy and anger over time and place, after Lampos, Lansdall-Welfare, Araya and Cristianini (2013)."""

from spacy_geosocial.trends.moods.lists import MoodLists, read_mood_lists
from spacy_geosocial.trends.moods.matching import MoodFinder
from spacy_geosocial.trends.moods.scores import Moods, mood

__all__ = ["MoodFinder", "MoodLists", "Moods", "mood", "read_mood_lists"]
