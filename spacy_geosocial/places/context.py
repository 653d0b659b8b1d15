"""Gathering what bears on each mention of a post: its candidates, and the other places as evidence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_geosocial.gazetteer.area import Area, Standing
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.place import point_at
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.candidates import Candidate, candidates, unlisted_traits
from spacy_geosocial.places.coordinates import place_of_coordinates
from spacy_geosocial.places.distances import Offset
from spacy_geosocial.places.local import local_chooser
from spacy_geosocial.places.ranker import Evidence, Options, Ranker, area_traits, features
from spacy_geosocial.places.street_cues import StreetCues

NEIGHBOURS = 6  # the mentions on each side that count, which keeps a long article linear
OUTDONE = -6.0
LONGEST_PROFILE = 200
_CERTAIN = np.array([0.0, -50.0])
_PROFILE_PARTS = re.compile(r"[,/|;•·&]| [-–] ")


class Name(NamedTuple):
    text: str
    place_id: str = ""  # where the user has fixed it
    cut_short: bool = False


class Mention(NamedTuple):
    name: Name
    relation: str | None = None
    offset: Offset | None = None
    container: int | None = None  # the number of the mention that the text puts it in
    is_scene: bool = False  # the post says that it happens there
    street: StreetCues = StreetCues()  # read only in a post that may name a region's place


class Author(NamedTuple):
    """Where a post was written, and where its author claims to live."""

    geotag: tuple[float, float] | None = None
    profile: str | None = None


class Context:
    def __init__(self, atlas: Atlas, ranker: Ranker, area: Area | None) -> None:
        self._atlas = atlas
        self._gazetteer = atlas.world
        self.local = atlas.derived(local_chooser)
        self._ranker = ranker
        self._area = area
        self.options = Memo(self._options_of, 5_000).__getitem__
        self._profiles = Memo(self._options_of_profile, 5_000)

    def evidence(self, mentions: Sequence[Mention], author: Author) -> list[list[Evidence]]:
        options = [self.options(mention.name)[1] for mention in mentions]
        of_author = list(self._of_author(author))
        # "Paris, Texas" tells of every Paris in the text that has no container of its own.
        told = {mention.name: mention.container for mention in reversed(mentions) if mention.container is not None}
        containers = [mention.container for mention in mentions]
        for number in set(range(len(mentions))).difference(containers) if told else ():
            if containers[number] is None:
                containers[number] = told.get(mentions[number].name)
        return [[*_of_mentions(options, containers, number), *of_author] for number in range(len(mentions))]

    def _of_author(self, author: Author) -> Iterator[Evidence]:
        if author.geotag:
            yield Evidence("geotag", Options(self._gazetteer, [point_at(*author.geotag)], _CERTAIN))
        if author.profile and (options := self._profiles[author.profile[:LONGEST_PROFILE]]):
            yield Evidence("profile", options)

    def _options_of(self, name: Name) -> tuple[list[Candidate], Options]:
        known = self._atlas.get(name.place_id) if name.place_id else None
        if known := known or place_of_coordinates(self._gazetteer, name.text):
            return [], Options(self._gazetteer, [known], _CERTAIN)
        found = candidates(self._gazetteer, name.text, name.cut_short)
        options = self._weighed(found, name.text, self._area)
        plain = options.scores if self._area is None else self._weighed(found, name.text, None).scores
        options = self._with_regions(found, options, name.text)
        if options.scores is not plain:
            # Each against "none of them", which an area raises too.
            options.leanings = np.zeros(len(options.scores))
            options.leanings[: len(found)] = np.maximum(
                options.scores[: len(found)] - options.scores[-1] - plain[:-1] + plain[-1], 0
            )
        return found, options

    def _with_regions(self, found: list[Candidate], options: Options, text: str) -> Options:
        if self.local is None:
            return options
        named = [place for place, candidate in zip(options.places, found, strict=True) if not candidate.approximate]
        local = self.local.candidates(text, named, any("as written" in candidate.traits for candidate in found))
        bonuses = [
            # The town in the name of "Hollis Library" only stands in for a building that the map lacks.
            OUTDONE * bool(local) if own.approximate else self.local.bonus(place) * ("alternate name" not in own.traits)
            for own, place in zip(found, options.places, strict=True)
        ]
        if not (local or any(bonuses)):
            return options
        places, scores = [candidate.place for candidate in local], np.array([candidate.score for candidate in local])
        if self._area:
            # The area and the region say the same thing, which counts once.
            traits = area_traits(options.places + places, self._area)
            *by_area, unlisted = self._ranker.scores([(0.0, own) for own in traits]).tolist()
            gains = [max(score - unlisted, 0) for score in by_area]
            bonuses = [min(bonus, max(bonus - gain, 0)) for bonus, gain in zip(bonuses, gains, strict=False)]
            scores += np.minimum(by_area[len(found) :], unlisted)
            # A region is favoured because the posts are taken to be from there, which a distant area disproves.
            is_apart = [self._area.standing(place) == Standing.APART for place in options.places + places]
            bonuses = [min(bonus, 0) if apart else bonus for bonus, apart in zip(bonuses, is_apart, strict=False)]
            scores -= np.multiply(is_apart[len(found) :], list(map(self.local.bonus, places)))
        scores = np.concatenate([options.scores[:-1] + bonuses, scores, options.scores[-1:]])
        return Options(self._gazetteer, list(map(self.local.with_its_kind, options.places)) + places, scores, local)

    def _options_of_profile(self, profile: str) -> Options | None:
        """The whole of it, or else its first part that is likely a place's name."""
        if point := place_of_coordinates(self._gazetteer, profile):
            return Options(self._gazetteer, [point], _CERTAIN)
        parts = dict.fromkeys(map(str.strip, (profile, *_PROFILE_PARTS.split(profile))))
        readings = (self._weighed(candidates(self._gazetteer, part), part, None) for part in parts)
        return next((options for options in readings if options.chances[-1] < 0.5), None)

    def _weighed(self, found: list[Candidate], text: str, area: Area | None) -> Options:
        places = [self._gazetteer.place(candidate.row) for candidate in found]
        scores = self._ranker.scores(features(found, places, unlisted_traits(text), area))
        return Options(self._gazetteer, places, scores)


def window(number: int, size: int) -> list[int]:
    return [
        other for other in range(max(number - NEIGHBOURS, 0), min(number + NEIGHBOURS + 1, size)) if other != number
    ]


def _of_mentions(options: list[Options], containers: list[int | None], number: int) -> Iterator[Evidence]:
    own, container, others = options[number], containers[number], window(number, len(options))
    if not own.places:
        return
    linked = [] if container is None else [("container", options[container])]
    linked += [("content", options[other]) for other in others if containers[other] == number][-1:]
    # A place that is named again is no further evidence, unless as in "New York, NY".
    heard, neighbours = {own.places[0].id}, []
    for source, other in linked:
        if other.places:
            heard.add(other.places[0].id)
            yield Evidence(source, other)
    for other in map(options.__getitem__, others):
        if other.places and other.places[0].id not in heard:
            heard.add(other.places[0].id)
            neighbours.append(other)
    yield from (Evidence("neighbour", other, len(neighbours) ** -0.5) for other in neighbours)
