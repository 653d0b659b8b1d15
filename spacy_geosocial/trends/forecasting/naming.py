from spacy_geosocial.trends.forecasting.steps import DAY, HOUR, WEEK, YEAR

_UNITS = {"year": YEAR, "month": YEAR / 12, "week": WEEK, "day": DAY, "hour": HOUR, "minute": 60}


def length_text(steps: float, seconds: float | None) -> str:
    """Such as "week" or "12.4 hours", to follow "every"."""
    if seconds is None:
        return f"{steps:.4g} steps"
    amounts = {unit: round(steps * seconds / length, 4) for unit, length in _UNITS.items()}
    whole = [unit for unit, amount in amounts.items() if amount >= 1 and amount.is_integer() and amount < 100]
    unit = next(iter(whole or [unit for unit in ("day", "hour") if amounts[unit] >= 2]), "minute")
    return unit if amounts[unit] == 1 else f"{amounts[unit]:.4g} {unit}s"
