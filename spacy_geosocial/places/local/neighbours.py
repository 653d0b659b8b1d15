"""What two names in a row say for each other: "Broad and High" are streets because they cross."""

import math
from collections.abc import Iterator, Sequence

from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.geometry import TOUCHING_KM, gap_km
from spacy_geosocial.gazetteer.regions.store import Region
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.local.odds import ROLES, Match, Odds

CROSSING_ODDS = 2.2
SIGN_ODDS = 1.0  # for "&" in place of "and"
TWO_PEOPLE_ODDS = -2.0
LISTED_ODDS = 2.0
ON_A_STREET_ODDS = 3.0
BESIDE_KM = 0.4
WIDEST_GAP = 4  # in tokens
LOOK_BACK = 12  # matches
_ON_A_STREET = frozenset("on at @ near by off".split())
CROSSES = frozenset("and & &amp; / + n x at @ near by off between btwn from to past".split())

Rows = tuple[Region, tuple[int, ...]]


class Neighbours:
    def __init__(self, odds: Odds) -> None:
        self._word = odds.word
        self._gaps = Memo(_least_gap_km, 20_000)

    def weigh(self, tokens: Sequence[str], matches: list[Match]) -> None:
        """Raises the odds of those that a neighbour supports."""
        matches.sort(key=lambda match: match[:2])
        for later, match in enumerate(matches):
            for earlier, gap in _shortly_before(tokens, matches, later) if match.meaning.streets else ():
                one, other = matches[earlier], matches[later]
                streets = other.meaning.region, other.meaning.streets
                if not one.meaning.is_street and gap[-1] in _ON_A_STREET and other.odds > -1:
                    km = self._gaps[(one.meaning.region, one.meaning.sites), streets]
                    matches[earlier], matches[later] = _site_on_street(one, other, km < BESIDE_KM)
                elif (
                    gap[-1] in CROSSES and self._gaps[(one.meaning.region, one.meaning.streets), streets] <= TOUCHING_KM
                ):
                    gain = CROSSING_ODDS + SIGN_ODDS * (gap[-1] in ("&", "&amp;", "/", "@"))
                    gain += TWO_PEOPLE_ODDS * (gap == ["and"] and self._may_be_people(tokens, one, other))
                    # Each gains by as much as the other is believable.
                    matches[earlier] = _crossing(one, gain + _clipped(other.own_odds + 2.5))
                    matches[later] = _crossing(other, gain + _clipped(one.odds + 2))
                elif one.meaning.streets and one.odds > 0 >= other.odds and set(map(ROLES.get, gap)) == {"joint"}:
                    matches[later] = other._replace(odds=other.own_odds + LISTED_ODDS + one.crosses)

    def _may_be_people(self, tokens: Sequence[str], one: Match, other: Match) -> bool:
        """ "Kenny and Lane went out", but not "at Kenny and Lane" nor "Kenny and Lane is flooded"."""
        if one.odds > one.own_odds or not (one.meaning.is_bare and other.meaning.is_bare):
            return False
        after = "".join(tokens[other.end : other.end + 1]).lower()
        is_one_spot = after in ("is", "has", "was") or ROLES.get(after) == "road"
        return not is_one_spot and any(self._word(tokens[match.start]).is_personal for match in (one, other))


def _site_on_street(site: Match, street: Match, is_there: bool) -> tuple[Match, Match]:
    """A shop's name is a place where a street follows it, even one on which the map has no such shop."""
    if is_there or (street.odds > 0 and site.meaning.sense.form <= Form.OTHER):
        site = site._replace(odds=max(site.odds, site.own_odds + ON_A_STREET_ODDS + is_there))
    return site, street._replace(odds=street.odds + (is_there and site.odds > 0))


def _crossing(match: Match, gain: float) -> Match:
    return match if match.crosses else match._replace(odds=match.odds + max(gain, 0), crosses=match.odds + gain > 0)


def _clipped(odds: float) -> float:
    return min(max(odds, -2), 1.5)


def _least_gap_km(pair: tuple[Rows, Rows]) -> float:
    (region, rows), (other, other_rows) = pair
    distinct = ((a, b) for a in rows for b in other_rows if (region, a) != (other, b))
    return min((gap_km(other.shape(b), region.shape(a)) for a, b in distinct), default=math.inf)


def _shortly_before(tokens: Sequence[str], matches: list[Match], later: int) -> Iterator[tuple[int, list[str]]]:
    """The earlier matches, each with the words between: "NB at" may stand there, but only a bare "and"."""
    start = matches[later].start
    for earlier in range(later - 1, max(later - LOOK_BACK, -1), -1):
        if 0 < start - matches[earlier].end <= WIDEST_GAP:
            gap = [token.lower() for token in tokens[matches[earlier].end : start] if token not in ("#", ".", "the")]
            if gap and (len(gap) == 1 or gap[-1] not in ("and", "&", "n", "x", "to") or gap[0] == ","):
                yield earlier, gap
