"""Posts over time: counts, nowcasts, mood, bilinear models, forecasts, bursts, check-ins and sensor readings."""

from importlib import import_module
from typing import Any

_LATE = {
    **dict.fromkeys(("read_checkins", "count_checkins", "forecast_checkins"), "checkins"),
    **dict.fromkeys(("next_venue", "compare_next_venue"), "checkins"),
    **dict.fromkeys(("read_readings", "post_positions", "join_readings"), "readings"),
    "forecast": "forecasting",
    "Forecaster": "forecasting.estimator",
    "bursts": "bursting.listing",
    **dict.fromkeys(("suggest_hashtags", "HashtagSuggester"), "suggesting.suggester"),
    **dict.fromkeys(("nowcast", "Nowcaster", "reference_terms"), "nowcasting"),
    **dict.fromkeys(("read_series", "SeriesOptions"), "series"),
    **dict.fromkeys(("mood", "MoodFinder", "read_mood_lists"), "moods"),
    **dict.fromkeys(("LEN", "BEN", "BGL", "BGGR", "explain_series", "weightiest_posts"), "bilinear"),
    "count_terms": "counting",
    "Periods": "periods",
}

__all__ = list(_LATE)


def __getattr__(name: str) -> Any:
    """Imported late, so that one part does not wait for the libraries of the others."""
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)
