"""Which of a post's places it is about."""

from collections.abc import Sequence

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.place import km_between, size_of
from spacy_geosocial.places.context import Mention, window
from spacy_geosocial.places.resolution import Resolution

# What a mention counts for, by the words before it.
SCENE, ORIGIN, OTHER = 3.0, 0.5, 1.0


def focus_of(gazetteer: Gazetteer, mentions: Sequence[Mention], resolutions: Sequence[Resolution]) -> Place | None:
    """The place that the post puts its scene at, and that its other places hold. Of equals, the first."""
    places = [resolution.place for resolution in resolutions]
    if len(places) == 1:
        return places[0]
    counts = [_count(mention) * (found.confidence or 0) for mention, found in zip(mentions, resolutions, strict=True)]
    totals = {}
    for number, place in enumerate(places):
        if place is not None:
            holding = (
                n for n in window(number, len(places)) if (outer := places[n]) and _holds(gazetteer, outer, place)
            )
            totals[number] = counts[number] + sum(counts[n] for n in holding)
    return places[max(totals, key=lambda number: round(totals[number], 1))] if totals else None


def _holds(gazetteer: Gazetteer, outer: Place, inner: Place) -> bool:
    """The gazetteer does not list the streets and buildings of a town."""
    if inner.kind in ("street", "poi", "neighborhood") and size_of(inner) < size_of(outer) and not outer.is_area:
        return km_between(inner, outer) < 1.5 * outer.radius_km + inner.radius_km
    return gazetteer.lies_in(inner, outer)


def _count(mention: Mention) -> float:
    return SCENE if mention.is_scene else ORIGIN if mention.relation == "from" else OTHER
