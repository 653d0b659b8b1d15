"""Learning what area a collection is about from its first posts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from spacy.language import Language

from spacy_geosocial.gazetteer import Gazetteer, Place, world
from spacy_geosocial.gazetteer.area import Area, BoxArea, NamedArea, Standing
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, heaviest_cluster
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.places.spans import CONFIDENCE, PLACE, PLACES
from spacy_geosocial.posts import Post, make_doc

MOST_POSTS = 2000
ENOUGH_VOTES = 150  # posts with a sure place, after which more would seldom change the answer
LEAST_VOTES = 3
LEAST_PLACES = 2
SHARE = 0.7  # of the votes, for an area to be the collection's
CLUSTER_KM = 400
CLUSTER_SEEDS = 20
MARGIN_KM = 100


def learn_area(nlp: Language, posts: Iterable[Post]) -> str | None:
    """The area as `--area` takes it, or None where the posts have no clear centre. `nlp` must have no area yet.

    Posts that were annotated before, all with one area, keep it.
    """
    posts = list(islice(posts, MOST_POSTS))
    if len({str(post.analysis.get("area")) for post in posts}) == 1 and "area" in posts[0].analysis:
        return posts[0].analysis["area"]
    resolver = resolver_of(nlp)
    later = nlp.pipe_names[nlp.pipe_names.index(resolver.name) + 1 :] if resolver else []
    with nlp.memory_zone():
        docs = nlp.pipe((make_doc(nlp, post) for post in _distinct(posts)), batch_size=100, disable=later)
        sure = ([PLACE.get(span) for span in doc.spans[PLACES] if (CONFIDENCE.get(span) or 0) >= SURE] for doc in docs)
        ballots = list(islice(filter(None, sure), ENOUGH_VOTES))
    area = area_of(world(), ballots)
    return area.text if area else None


def _distinct(posts: Iterable[Post]) -> Iterator[Post]:
    """A post that went viral has one vote."""
    seen = set()
    for post in posts:
        wording = tuple(word for word in post.text.lower().split() if word.isalpha() and word != "rt")[:8]
        if wording not in seen or not wording:
            seen.add(wording)
            yield post


def area_of(gazetteer: Gazetteer, ballots: list[list[Place]]) -> Area | None:
    """The smallest of a region, a box and a country that holds most of the places. Each ballot is one post's."""
    votes: dict[Place, float] = defaultdict(float)
    for places in map(set, ballots):
        # "Ipswich, Queensland, Australia" is a vote for Ipswich.
        finest = {a for a in places if not any(a.id != b.id and gazetteer.lies_in(b, a) for b in places)}
        for place in finest:
            votes[place] += 1 / len(finest)
    if len(ballots) < LEAST_VOTES or len({place.id for places in ballots for place in places}) < LEAST_PLACES:
        return None

    def holds_most(area: Area) -> bool:
        standings = [(area.standing(place), count) for place, count in votes.items()]
        # A mention of the whole country speaks a little against a part of it.
        weights = {Standing.INSIDE: 1 - SHARE, Standing.AROUND: -SHARE / 2}
        return sum(count * weights.get(standing, -SHARE) for standing, count in standings) >= 0

    return next(filter(holds_most, _proposals(gazetteer, votes)), None)


def _proposals(gazetteer: Gazetteer, votes: dict[Place, float]) -> list[Area]:
    def commonest(kind: str) -> list[Area]:
        counts: dict[int | str, float] = defaultdict(float)
        for place, count in votes.items():
            if (key := gazetteer.within_keys(place).get(kind)) is not None:
                counts[key] += count
        best = max(counts, key=counts.__getitem__, default=None)
        area = gazetteer.place(best) if isinstance(best, int) else gazetteer.country(best)
        return [NamedArea(gazetteer, area)] if area else []

    return sorted([*commonest("region"), *_boxes(votes), *commonest("country")], key=_rank)


def _rank(area: Area) -> float:
    """A name says more to a reader, so a box has to be much the smaller."""
    return area.radius_km * (3 if isinstance(area, BoxArea) else 1) + 1000 * isinstance(area, BoxArea)


def _boxes(votes: dict[Place, float]) -> list[Area]:
    """Around the largest cluster, for an event that straddles a border."""
    local = sorted(
        (place for place in votes if place.radius_km < CLUSTER_KM), key=lambda place: (-votes[place], place.id)
    )
    cluster = heaviest_cluster(local, votes.__getitem__, CLUSTER_KM, CLUSTER_SEEDS)
    if not cluster:
        return []
    lat, lon, radius = np.array([(place.lat, place.lon, max(place.radius_km, MARGIN_KM)) for place in cluster]).T
    lon = lon[0] + (lon - lon[0] + 180) % 360 - 180
    tall = radius / KM_PER_DEGREE
    wide = tall / np.maximum(np.cos(np.radians(lat)), 0.1)
    west, east = (((degrees + 180) % 360 - 180).item() for degrees in ((lon - wide).min(), (lon + wide).max()))
    south, north = max((lat - tall).min().item(), -90), min((lat + tall).max().item(), 90)
    return [BoxArea(*(round(degrees, 1) for degrees in (west, south, east, north)))]
