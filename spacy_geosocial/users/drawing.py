"""A map of counts by area. It is drawn from the published table alone, so it can tell no more than that."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.outlines import Ring, world_outlines

INCHES = 10, 6.4
LARGEST_CIRCLE = 1400  # in square points
LEAST_MARGIN, WIDEST_WITH_REGIONS = 2.0, 130  # in degrees
MOST_LABELS = 25
SEA, LAND, BORDER, CIRCLE = "#e6eef3", "#fbfaf7", "#b5b5b5", "#0072b2"


def draw_counts(counts: pd.DataFrame, title: str = "Where the authors live") -> Figure:
    """From what `count_homes` gives. A circle's area is in proportion to its users."""
    shown = counts.dropna(subset="lat")
    figure = Figure(figsize=INCHES, dpi=120)
    axis = figure.add_axes((0.01, 0.06, 0.98, 0.87), facecolor=SEA, xticks=[], yticks=[])
    axis.set_title(title, parse_math=False)
    lat, lon, users = shown["lat"].to_numpy(), _unbroken(shown["lon"].to_numpy()), shown["users"].to_numpy(float)
    _frame(axis, lat, lon)
    _draw_land(axis, set(shown["country"]))
    if len(shown):
        sizes = np.maximum(LARGEST_CIRCLE * users / users.max(), 6)
        axis.scatter(lon, lat, sizes, CIRCLE, alpha=0.55, edgecolors="white", linewidths=0.6, zorder=3)
        _label(axis, [f"{name} {count:,.0f}" for name, count in zip(shown["name"], users, strict=True)], lat, lon)
    note = f"{users.sum():,.0f} of {counts['users'].sum():,} users; the others are in areas too small to show, "
    figure.text(0.01, 0.02, note + "or were not placed." if len(shown) else "No area has enough users to be shown.")
    return figure


def _unbroken(lon: np.ndarray) -> np.ndarray:
    """Longitudes that run on past 180, where the widest gap between them is elsewhere."""
    ordered = np.sort(lon)
    gaps = np.diff(ordered)
    if len(gaps) and gaps.max() > max(360 - np.ptp(lon), 150):
        return np.where(lon <= ordered[gaps.argmax()], lon + 360, lon)
    return lon


def _frame(axis: Axes, lat: np.ndarray, lon: np.ndarray) -> None:
    if not len(lat):
        lat, lon = np.array([-45, 65]), np.array([-150, 150])
    north, east = (lat.min() + lat.max()) / 2, (lon.min() + lon.max()) / 2
    shape = axis.bbox.width / axis.bbox.height / max(np.cos(np.radians(north)), 0.3)
    tall = max(np.ptp(lat), np.ptp(lon) / shape) * 0.6 + LEAST_MARGIN
    axis.set(xlim=(east - tall * shape, east + tall * shape), ylim=(north - tall, north + tall))


def _draw_land(axis: Axes, countries: set[str]) -> None:
    outlines, (west, east) = world_outlines(), axis.get_xlim()
    is_close = east - west < WIDEST_WITH_REGIONS
    land: list[Ring] = []
    borders: list[Ring] = []
    for place in filter(None, map(world().get, outlines.ids())):
        if place.kind == "country":
            land += outlines.rings(place.id, coarse=not is_close)
        elif place.kind == "region" and is_close and place.country in countries and place.id.startswith("geonames:"):
            borders += outlines.rings(place.id)

    def in_view(rings: list[Ring]) -> list[Ring]:
        moved = (np.add(ring, (turn, 0)) for ring in rings for turn in (-360, 0, 360))
        return [ring for ring in moved if ring[:, 0].max() > west and ring[:, 0].min() < east]

    axis.add_collection(PolyCollection(in_view(land), facecolors=LAND, edgecolors=BORDER, linewidths=0.7), False)
    axis.add_collection(LineCollection(in_view(borders), colors=BORDER, linewidths=0.4), False)


def _label(axis: Axes, labels: list[str], lat: np.ndarray, lon: np.ndarray) -> None:
    """The largest first, and none on top of another."""
    taken: list[Bbox] = []
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.6, "pad": 0.5}
    for label, north, east in zip(labels[:MOST_LABELS], lat, lon, strict=False):
        text = axis.annotate(
            label, (east, north), (0, 3), textcoords="offset points", ha="center", size=8, bbox=backing, zorder=4
        )
        if (box := text.get_window_extent()).count_overlaps(taken):
            text.remove()
        else:
            taken.append(box)
