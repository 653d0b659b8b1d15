"""Which of a post's places it is about."""

from collections.abc import Sequence

from spacy_geosocial.gazetteer import Gazetteer, Place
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
                n for n in window(number, len(places)) if (outer := places[n]) and gazetteer.lies_in(place, outer)
            )
            totals[number] = counts[number] + sum(counts[n] for n in holding)
    return places[max(totals, key=lambda number: round(totals[number], 1))] if totals else None


def _count(mention: Mention) -> float:
    return SCENE if mention.is_scene else ORIGIN if mention.relation == "from" else OTHER
