"""Where and when each post is, for a reading."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated

COLUMNS = ("id", "time", "text", "place", "kind", "lat", "lon", "radius_km")
PLACED_BY = ("either", "geotag", "mentions")
WIDE_KINDS = ("continent", "country", "region")
WIDEST_KM = 50

Position = tuple[str | None, str | None, float, float, float]  # the last five columns
_NOWHERE: Position = None, None, np.nan, np.nan, np.nan


def post_positions(posts: Iterable[Post | Annotated], placed_by: str = "either") -> pd.DataFrame:
    """A row for each post or annotated record: at its geotag, else at the place that it is about."""
    if placed_by not in PLACED_BY:
        raise GeosocialError(f"posts are placed by {', '.join(PLACED_BY)}, not by {placed_by!r}")
    return frame_of([row_of(post, placed_by) for post in posts])


def frame_of(rows: list[tuple[Any, ...]]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COLUMNS[-3:], float))
    return frame.assign(time=pd.to_datetime(frame["time"], utc=True, format="ISO8601"))


def row_of(post: Post | Annotated, placed_by: str) -> tuple[Any, ...]:
    record = post.record(post.analysis) if isinstance(post, Post) else post
    position = _NOWHERE if placed_by == "mentions" else _geotag(record)
    if placed_by != "geotag" and not position[-1] <= WIDEST_KM and (focus := record["analysis"].get("focus")):
        position = focus["name"], focus["kind"], focus["lat"], focus["lon"], focus["radius_km"]
    return record["id"], record["time"], record["text"], *position


def are_too_wide(posts: pd.DataFrame) -> np.ndarray:
    """The weather at the middle of a state, a sea or a long river says little about a post from there."""
    given = posts.reindex(columns=["kind", "place_kind", "radius_km"])
    kinds = given[["kind", "place_kind"]]
    by_radius = (given["radius_km"].astype(float) > WIDEST_KM) & ~kinds.isin(["city"]).any(axis=1)
    return (kinds.isin(WIDE_KINDS).any(axis=1) | by_radius).to_numpy()


def _geotag(record: Annotated) -> Position:
    if not (geotag := record.get("geotag")):
        return _NOWHERE
    lat, lon, box = geotag["lat"], geotag["lon"], record.get("box")
    if not geotag.get("approximate"):
        return None, "geotag", lat, lon, 0.0
    return None, "geotag", lat, lon, round(distance_km(lat, lon, box[1], box[0]), 1) if box else np.inf
