"""Choosing a place for each mention of a text, by prominence and by the other mentions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.candidates import Candidate, Options, candidates, containers, covers
from spacy_geosocial.places.cues import CUES

# Scores are in tenfolds of odds, on the scale of prominence: a town of 10,000 has about 4.
UNLISTED = 4.0  # that the mention is a place which the gazetteer lacks
UNLISTED_STREET = 5.3  # the same, for a name that ends like a street's or a building's
LEAST_SCORE = 1.7
MINOR = 4.6  # a namesake below this is not believed against the area that the post names
MINOR_IF_JOINED = 6.8  # nor one below this against the area that is written right after it
JOINED = 3.0  # "Portland, ME"
MOST_SUPPORT = 7.0
SUPPORTED = 1.5  # more than merely sharing a country gives
UNJOINED_BELIEF = 0.8  # that a street lies in the post's one town, where no word ties the two
NEIGHBOURS = 5  # the mentions on each side that count, which keeps a long article linear
SOFTNESS = 1.3  # scores overstate the odds; confidence divides them by this
ALTERNATIVES = 3
LEAST_ALTERNATIVE_SHARE = 0.02
NEAR_KM = 50.0
_SMALL_TO_LARGE = ("poi", "street", "neighborhood", "city", "district", "natural", "region", "country", "continent")


class Mention(NamedTuple):
    text: str
    joined: bool  # the next mention follows as its container would: after a comma, an "in" or nothing
    is_scene: bool  # it follows an "in" or stands in a hashtag, so the post says that it happens there
    place_id: str = ""  # where the user has fixed it


class Resolution(NamedTuple):
    place: Place | None = None
    confidence: float | None = None
    alternatives: tuple[Place, ...] = ()


class _Choice(NamedTuple):
    row: int
    score: float
    supported: bool
    resolution: Resolution


class PlaceChooser:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._options = Memo(self._find_options, 5_000)
        self._alone = Memo[Mention, list[Resolution]](lambda mention: self._resolve([mention]), 20_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return PlaceChooser, (self._gazetteer,)

    def __call__(self, mentions: Sequence[Mention]) -> list[Resolution]:
        return self._alone[mentions[0]] if len(mentions) == 1 else self._resolve(mentions)

    def _resolve(self, mentions: Sequence[Mention]) -> list[Resolution]:
        options = [self._options[mention.text, mention.place_id] for mention in mentions]
        choices = [self._choose(mentions, options, index) for index in range(len(mentions))]
        return [self._settle(mentions, choices, index) for index in range(len(mentions))]

    def _find_options(self, mention: tuple[str, str]) -> Options:
        text, place_id = mention
        row = self._gazetteer.row_of(place_id) if place_id else None
        found = candidates(self._gazetteer, text) if row is None else [Candidate(row, 20.0, False)]
        return Options(self._gazetteer, found)

    def _choose(self, mentions: Sequence[Mention], options: list[Options], index: int) -> _Choice | None:
        found = options[index].candidates
        if not found:
            return None
        support = _support(mentions, options, index)
        scores = [candidate.score + min(gain, MOST_SUPPORT) for candidate, gain in zip(found, support, strict=True)]
        ranking = sorted(range(len(scores)), key=lambda number: -scores[number])
        top = scores[ranking[0]]
        row, _, approximate = self._town_before_district(found, ranking[0])
        place = self._gazetteer.place(row)

        words = mentions[index].text.lower().split()
        like_street = len(words) > 1 and CUES.get(words[-1]) in ("street", "building") and place.kind != "poi"
        if top < (UNLISTED_STREET if like_street else LEAST_SCORE):
            return None
        odds = [10 ** ((score - top) / SOFTNESS) for score in (*scores, UNLISTED_STREET if like_street else UNLISTED)]
        total, confidence, alternatives = sum(odds), 0.0, []
        for number in ranking:
            if number != ranking[0] and odds[number] / total < LEAST_ALTERNATIVE_SHARE:
                break
            rival = self._gazetteer.place(found[number].row)
            # A town and the district named after it are one answer on a map.
            if number == ranking[0] or _km_between(place, rival) < NEAR_KM:
                confidence += odds[number] / total
            else:
                alternatives.append(rival)
        place = place._replace(approximate=True) if approximate else place
        resolution = Resolution(place, round(confidence, 3), tuple(alternatives[:ALTERNATIVES]))
        return _Choice(row, top, support[ranking[0]] > SUPPORTED, resolution)

    def _town_before_district(self, found: list[Candidate], best: int) -> Candidate:
        """A suburb in the post favours the district of Calgary, which holds it; "Calgary" still means the town."""
        chosen = found[best]
        return next((town for town in found[:best] if self._gazetteer.containers(town.row)[1] == chosen.row), chosen)

    def _settle(self, mentions: Sequence[Mention], choices: list[_Choice | None], index: int) -> Resolution:
        """A mention with no believable place of its own gets the one that the post says it is in."""
        choice = choices[index]
        own = choice.resolution if choice else Resolution()
        joined = choices[index + 1] if mentions[index].joined else None
        if choice and (choice.supported or choice.score >= (MINOR_IF_JOINED if joined else MINOR)):
            return own
        setting = joined or self._setting(mentions, choices, _window(index, len(choices)))
        if setting is None or (area := setting.resolution.place) is None:
            return own
        confidence = round((setting.resolution.confidence or 0) * (1 if joined else UNJOINED_BELIEF), 3)
        if own.place is None:
            return Resolution(area._replace(approximate=True), confidence)
        # A list of towns or of regions is no address, so only a larger area outweighs a namesake.
        holds = area.kind in ("district", "region", "country") and _size(own.place) < _size(area)
        if not holds or _km_between(own.place, area) < area.radius_km:
            return own
        return Resolution(area._replace(approximate=True), confidence, (own.place,))

    def _setting(self, mentions: Sequence[Mention], choices: list[_Choice | None], others: list[int]) -> _Choice | None:
        """The smallest of the other places, if it is less than a country, the rest hold it, and one is the scene."""
        sure = {other: choice for other in others if (choice := choices[other]) and choice.score >= MINOR}
        if not any(mentions[other].is_scene for other in sure):
            return None
        smallest = min(sure.values(), key=lambda choice: _size(self._gazetteer.place(choice.row)))
        if self._gazetteer.place(smallest.row).kind in ("country", "continent"):
            return None
        return smallest if all(self._lies_in(smallest.row, choice.row) for choice in sure.values()) else None

    def _lies_in(self, row: int, outer: int) -> bool:
        return row == outer or not set(containers(self._gazetteer, row)).isdisjoint(covers(self._gazetteer, outer))


def _support(mentions: Sequence[Mention], options: list[Options], index: int) -> list[float]:
    """What the mentions around one add to each of its candidates."""
    own = options[index]
    support = [0.0] * len(own.candidates)
    heard = {own.candidates[0].row}
    for other in sorted(_window(index, len(mentions)), key=lambda other: abs(other - index)):
        if not options[other].candidates or options[other] is own:
            continue
        in_other = other == index + 1 and mentions[index].joined
        holding_other = other == index - 1 and mentions[other].joined
        # A place that is named again is no further evidence, unless as in "New York, NY".
        best = options[other].candidates[0].row
        if best not in heard or in_other or holding_other:
            heard.add(best)
            for number, gain in own.support(options[other], JOINED * in_other, JOINED * holding_other).items():
                support[number] += gain
    return support


def _size(place: Place) -> int:
    return _SMALL_TO_LARGE.index(place.kind)


def _km_between(one: Place, other: Place) -> float:
    return distance_km(one.lat, one.lon, other.lat, other.lon)


def _window(index: int, size: int) -> list[int]:
    return [other for other in range(max(index - NEIGHBOURS, 0), min(index + NEIGHBOURS + 1, size)) if other != index]
