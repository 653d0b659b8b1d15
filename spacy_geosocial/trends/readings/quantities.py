"""What sort of value a column holds, and how several stations' values become one."""

import re
from collections.abc import Collection
from typing import Literal

import numpy as np
import pandas as pd

Sort = Literal["number", "angle", "label"]

LEAST_AGREEMENT = 0.3  # the length of the mean of unit vectors, below which they point nowhere
_ANGLE = re.compile(r"\b(?:dir|direction|bearing|heading|azimuth|drct|wd|wdf|wdir|wind ?(?:dir|direction|deg))\b")
_LABEL = re.compile(r"\b(?:id|code|flag|type|status|category|class|coco|weathercode|attributes)\b")
_WIND_SPEED = re.compile(r"\b(?:wind ?(?:speed|spd)|wspd|ws|sknt)\b")


def words_of(header: str) -> str:
    """ "HourlyWindDirection", "wind_direction_10m" and "Wind direction (°)" all have "wind direction"."""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(header)))).lower()


def sort_of(values: pd.Series, angles: Collection[str], labels: Collection[str]) -> Sort:
    name = str(values.name)
    if name in labels or not pd.api.types.is_any_real_numeric_dtype(values):
        return "label"
    if name in angles or (_ANGLE.search(words_of(name)) and values.abs().fillna(0).max() <= 360):
        return "angle"
    return "label" if _LABEL.search(words_of(name)) else "number"


def calm_rows(readings: pd.DataFrame, angle: str) -> np.ndarray:
    """Stations write a direction of 0 when no wind blows, which is not north."""
    speeds = [name for name in readings if _WIND_SPEED.search(words_of(name))]
    if speeds and re.search(r"\b(?:wind|wd|drct)", words_of(angle)):
        return readings[speeds[0]].isin([0]).to_numpy()
    return np.zeros(len(readings), bool)


def inverse_square(km: np.ndarray) -> np.ndarray:
    return np.maximum(km, 0.001) ** -2.0


def mean_number(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of each row, as a step from the first value, so that stations which agree give just that value."""
    steps = np.where(weights > 0, values - values[:, :1], 0)
    return values[:, 0] + (steps * weights).sum(axis=1) / weights.sum(axis=1)


def mean_angle(degrees: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of each row: 350 and 10 make 0, and opposite directions make none."""
    total = (np.exp(1j * np.radians(np.where(weights > 0, degrees, 0))) * weights).sum(axis=1)
    agree = np.abs(total) > LEAST_AGREEMENT * weights.sum(axis=1)
    return np.where(agree, np.angle(total, deg=True).round(6) % 360, np.nan)
