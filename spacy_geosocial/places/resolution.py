"""Choosing a place for each mention of a text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.area import Area, Standing
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.place import km_between, size_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.candidates import Candidate
from spacy_geosocial.places.context import Author, Context, Mention, Name, window
from spacy_geosocial.places.distances import Offset, displaced
from spacy_geosocial.places.ranker import Evidence, Local, Options, bundled_ranker, softmax
from spacy_geosocial.places.street_cues import Link
from spacy_geosocial.places.ties import REVERSED, ties_between

SURE = 0.75
REJECT = 0.85  # the chance of being unlisted at which no candidate is given
UNJOINED_BELIEF = 0.8  # that a street lies in the post's one town, where no word ties the two
ALTERNATIVES = 3
LEAST_ALTERNATIVE_CHANCE = 0.02
NEGLIGIBLE = 0.002
NEAR_KM = 50.0
STATED = 4.5  # the least support of a container that holds a candidate
CLEAR_LEAD = 1.5


class Resolution(NamedTuple):
    place: Place | None = None
    confidence: float | None = None
    alternatives: tuple[Place, ...] = ()
    in_area: str | None = None
    container: int | None = None  # the mention's, unless the places show that it is none


class _Choice(NamedTuple):
    """A mention's best candidate, before its container is allowed to stand in."""

    place: Place | None
    confidence: float
    unlisted: float  # the chance that it is none of the candidates
    alternatives: tuple[Place, ...] = ()
    inside: float = 0.0  # the chances that it is in the area, and out of it
    outside: float = 0.0
    by_name: bool = False  # it is the town in a building's name, which yields to what the post says
    offset: Offset | None = None  # from the place to the spot that is meant
    local: Local | None = None  # where the place is a region's


class PlaceChooser:
    def __init__(self, atlas: Atlas, area: Area | None) -> None:
        self._gazetteer = atlas.world
        self.area = area
        self._ranker = bundled_ranker()
        self._context = Context(atlas, self._ranker, area)
        self._support = Memo[tuple[Options, str, Options], Any](self._support_of, 10_000)
        self._ties = Memo[tuple[Options, Options], Any](lambda pair: ties_between(pair[0].spots, pair[1].spots), 100)
        self._alone = Memo[Mention, list[Resolution]](lambda mention: self._resolve([mention], Author()), 20_000)

    def __call__(self, mentions: Sequence[Mention], author: Author) -> list[Resolution]:
        return self._alone[mentions[0]] if len(mentions) == 1 and not any(author) else self._resolve(mentions, author)

    def is_local(self, name: Name) -> bool:
        """Whether a region has a place that it may mean."""
        return bool(self._context.options(name)[1].local)

    def _support_of(self, key: tuple[Options, str, Options]) -> Any:
        own, source, other = key
        ties = REVERSED[self._ties[other, own].T] if (other, own) in self._ties else self._ties[own, other]
        return self._ranker.support(own, source, other, ties)

    def _resolve(self, mentions: Sequence[Mention], author: Author) -> list[Resolution]:
        evidence = self._context.evidence(mentions, author)
        options = [self._context.options(mention.name) for mention in mentions]
        scores = [self._scores(*own, heard) for own, heard in zip(options, evidence, strict=True)]
        regions = self._context.local if any(own.local for _, own in options) else None
        if regions:
            scores = regions.reweigh(mentions, author, [own for _, own in options], scores)
            self._add_local_support([own for _, own in options], evidence, scores)
        choices = list(map(self._choose, mentions, evidence, scores, strict=True))
        if regions:
            spots = regions.pinpoint(mentions, list(map(_listed, choices)), [_listed(c) and c.local for c in choices])
            choices = [choice._replace(place=spot or choice.place) for choice, spot in zip(choices, spots, strict=True)]
        return [self._settle(mentions, choices, number) for number in range(len(mentions))]

    def _scores(self, found: list[Candidate], own: Options, evidence: list[Evidence]) -> np.ndarray:
        scores = own.scores
        for source, other, share in evidence if found or own.local else ():
            support = self._support[own, source, other]
            scores = scores + share * support
            if own.leanings is not None and source in ("container", "content") and (best := support.max()) > STATED:
                # "Columbus, Texas" is there, wherever the other posts are.
                scores -= own.leanings * (support < best - CLEAR_LEAD)
        return scores

    def _add_local_support(
        self, options: list[Options], evidence: list[list[Evidence]], scores: list[np.ndarray]
    ) -> None:
        """The world's candidates hear from a region's last, once the towns have shown which of those are meant."""
        chances = {own: softmax(score)[own.local_part] for own, score in zip(options, scores, strict=True) if own.local}
        for own, heard, score in zip(options, evidence, scores, strict=True):
            listed = own.local_part.start
            for source, other, share in heard:
                if listed and other in chances:
                    ties = self._ties[own, other][:listed, other.local_part]
                    score[:listed] += share * self._ranker.support_of_region(source, ties, chances[other])

    def _choose(self, mention: Mention, evidence: list[Evidence], scores: np.ndarray) -> _Choice:
        found, own = self._context.options(mention.name)
        if not own.places:
            return _Choice(None, 0.0, 1.0)
        *chances, unlisted = softmax(scores).tolist()
        best = chances.index(max(chances))
        local = own.local[best - len(found)] if best >= own.local_part.start else None
        if local is None:
            best = self._town_before_area(found, own.places, best, evidence)
        place = own.places[best]
        # Each of a chain's hundred branches is an alternative.
        negligible, least = (
            limit * (chances[best] if local else 1) for limit in (NEGLIGIBLE, LEAST_ALTERNATIVE_CHANCE)
        )
        rivals = sorted(((chance, n) for n, chance in enumerate(chances) if chance > negligible), reverse=True)
        confidence, alternatives, standings = 0.0, [], dict.fromkeys(Standing, 0.0)
        for chance, number in rivals:
            rival = own.places[number]
            if number == best or self._is_same_answer(place, rival, max(best, number) >= own.local_part.start):
                confidence += chance
            elif chance >= least:
                alternatives.append(rival)
            if self.area:
                standings[self.area.standing(rival)] += chance
        if found and not local and found[best].approximate:
            place = place._replace(approximate=True)
        by_name = bool(found) and not local and "in its name" in found[best].traits
        inside, outside = standings[Standing.INSIDE], standings[Standing.NEAR] + standings[Standing.APART]
        return _Choice(
            place,
            confidence,
            unlisted,
            tuple(alternatives[:ALTERNATIVES]),
            inside,
            outside,
            by_name,
            mention.offset,
            local,
        )

    def _is_same_answer(self, place: Place, rival: Place, in_a_region: bool) -> bool:
        """A town and the area named after it are one answer on a map. Two streets of a town are two."""
        if in_a_region:
            return "street" not in (place.kind, rival.kind) and km_between(place, rival) < place.radius_km
        return km_between(place, rival) < NEAR_KM or self._gazetteer.lies_in(place, rival)

    def _town_before_area(
        self, found: list[Candidate], places: list[Place], best: int, evidence: list[Evidence]
    ) -> int:
        """A suburb in the post favours the district of Calgary, which holds it; "Calgary" still means the town."""
        area = places[best]
        if area.kind == "district":
            towns = [n for n in range(len(found)) if n < best or places[n].name == area.name]
        else:
            towns = list(range(best)) if area.kind == "region" and all(e.source != "content" for e in evidence) else []
        return next((n for n in towns if found[best].row in self._gazetteer.containers(found[n].row)), best)

    def _settle(self, mentions: Sequence[Mention], choices: list[_Choice], number: int) -> Resolution:
        mention, choice = mentions[number], choices[number]
        if choice.unlisted > choice.confidence or choice.by_name:
            choice = self._standing_in(mentions, choices, number) or choice
        if choice.place is None or choice.unlisted > REJECT:
            rejected = (choice.place, *choice.alternatives) if choice.place else ()
            return Resolution(
                None, None, rejected[:ALTERNATIVES], "ambiguous" if self.area else None, mention.container
            )
        place, container = choice.place, mention.container
        if container is not None and (outer := choices[container].place) and not self._may_hold(outer, place):
            container = None
        in_area = "inside" if choice.inside >= SURE else "outside" if choice.outside >= SURE else "ambiguous"
        if choice.offset:
            anchor, place = place, displaced(place, choice.offset)
            if self.area and self.area.standing(anchor) != self.area.standing(place):
                in_area = "ambiguous"
        return Resolution(
            place, round(choice.confidence, 3), choice.alternatives, in_area if self.area else None, container
        )

    def _standing_in(self, mentions: Sequence[Mention], choices: list[_Choice], number: int) -> _Choice | None:
        """A mention with no believable place of its own gets the one that the post says it is in."""
        own, outer, belief = choices[number], _container(mentions, choices, number), 1.0
        if outer is None or not outer.local:
            outer = _street_beside(mentions, choices, number) or outer
        # "Evacuees from X arrive in Y" does not put X there.
        if outer is None and mentions[number].relation != "from":
            outer, belief = self._setting(mentions, choices, window(number, len(choices))), UNJOINED_BELIEF
        if outer is None or outer.place is None:
            return None
        believed = own.place if own.unlisted <= REJECT else None
        # A namesake that is there stays. So does one in a list of towns, which is no address.
        if believed and (self._may_hold(outer.place, believed) or (belief < 1 and not outer.place.is_area)):
            return None
        place, alternatives = outer.place._replace(approximate=True), (own.place,) if own.place else ()
        belief *= 1.0 if own.by_name else 1 - own.confidence
        inside, outside = belief * outer.inside, belief * outer.outside
        # "Elm St, 5 km west of Tulsa" is at that spot; "5 km west of Elm St in Tulsa" is somewhere around Tulsa.
        own_offset = mentions[number].offset
        offset = outer.offset or (own_offset and own_offset.undirected())
        return _Choice(place, belief * outer.confidence, 0.0, alternatives, inside, outside, offset=offset)

    def _setting(self, mentions: Sequence[Mention], choices: list[_Choice], others: list[int]) -> _Choice | None:
        """The smallest of the other places, if it is less than a country, the rest hold it, and one is the scene."""
        # One street does not lie in another for being in its post.
        sure = {other: place for other in others if (place := _listed(choices[other])) and not _is_site(choices[other])}
        if not any(mentions[other].is_scene for other in sure):
            return None
        smallest = min(sure, key=lambda other: size_of(sure[other]))
        if sure[smallest].kind in ("country", "continent"):
            return None
        return choices[smallest] if all(self._may_hold(place, sure[smallest]) for place in sure.values()) else None

    def _may_hold(self, outer: Place, inner: Place) -> bool:
        if self._gazetteer.lies_in(inner, outer):
            return True
        # The gazetteer does not list what lies in a town or on an island, nor what holds a typed point.
        by_distance = outer.kind not in ("continent", "country", "region") or not inner.region
        reach_km = 1.5 * outer.radius_km + inner.radius_km * (inner.kind == "street")
        return by_distance and size_of(inner) <= size_of(outer) and km_between(inner, outer) < reach_km


def _listed(choice: _Choice) -> Place | None:
    return choice.place if choice.unlisted < 0.5 and not choice.by_name else None


def _is_site(choice: _Choice) -> bool:
    return choice.local is not None and choice.local.place.kind in ("street", "poi")


def _street_beside(mentions: Sequence[Mention], choices: list[_Choice], number: int) -> _Choice | None:
    """ "Joe's Diner on High St" is somewhere on that street."""
    others = [n for n in window(number, len(mentions)) if _is_site(choices[n]) and _listed(choices[n])]
    for other in others:
        cues = mentions[max(number, other)].street
        if cues.partner == min(number, other) and cues.link != Link.LISTED:
            return choices[other]
    return None


def _container(mentions: Sequence[Mention], choices: list[_Choice], number: int) -> _Choice | None:
    """The nearest believable one: in "Elm St, Oak Hollow, Tulsa" the gazetteer may know only the last."""
    outer = mentions[number].container
    for _ in range(3):
        if outer is None or _listed(choices[outer]):
            break
        outer = mentions[outer].container
    outer = mentions[number].container if outer is None else outer
    return None if outer is None or choices[outer].unlisted > REJECT else choices[outer]
