"""Geohash cells as integers, a whole array at a time."""

import numpy as np

FINEST = 12  # characters, which fill 60 bits
_ALPHABET = np.array(list("0123456789bcdefghjkmnpqrstuvwxyz"))


def cells_of(lat: np.ndarray, lon: np.ndarray, precision: int) -> np.ndarray:
    """Longitudes wrap, so 180 is -180 and 350 is -10. The North Pole lies in the top row of cells."""
    lon_bits, lat_bits = _bits(precision)
    column = np.minimum(((lon + 180) % 360 / 360 * 2**lon_bits).astype(np.int64), 2**lon_bits - 1)
    row = np.minimum(((lat + 90) / 180 * 2**lat_bits).astype(np.int64), 2**lat_bits - 1)
    cells = np.zeros(len(lat), np.int64)
    for bit in range(5 * precision):
        steps, bits = (row, lat_bits) if bit % 2 else (column, lon_bits)
        cells = cells << 1 | steps >> (bits - 1 - bit // 2) & 1
    return cells


def centres_of(cells: np.ndarray, precision: int) -> tuple[np.ndarray, np.ndarray]:
    """Their latitudes and longitudes."""
    lon_bits, lat_bits = _bits(precision)
    steps = [np.zeros_like(cells), np.zeros_like(cells)]
    for bit in range(5 * precision):
        steps[bit % 2] = steps[bit % 2] << 1 | cells >> (5 * precision - 1 - bit) & 1
    column, row = steps
    return (row + 0.5) * 180 / 2**lat_bits - 90, (column + 0.5) * 360 / 2**lon_bits - 180


def names_of(cells: np.ndarray, precision: int) -> np.ndarray:
    letters = _ALPHABET[cells[:, None] >> 5 * np.arange(precision)[::-1] & 31]
    return letters.view(f"U{precision}")[:, 0]


def _bits(precision: int) -> tuple[int, int]:
    """Of longitude, which comes first, and of latitude."""
    return (5 * precision + 1) // 2, 5 * precision // 2
