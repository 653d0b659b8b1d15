"""Finding a region's names in a post, and fitting them in among what a recogniser found."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.geometry import TOUCHING_KM, gap_km
from spacy_geosocial.gazetteer.regions.wording import DIRECTIONS, SITES, SPELLINGS, STREET_TYPES
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.local.odds import A_CITYS_NAMES, ROLES, Meaning, Odds
from spacy_geosocial.places.local.reading import MISSPELT, WRONG_SPACING, NameReader, readers_of

Found = tuple[int, int, float]
LEAST_ODDS = -4.0  # below this, no neighbour can save a match
CROSSING_ODDS = 2.2
TWO_PEOPLE_ODDS = -2.0
LISTED_ODDS = 2.0
ON_A_STREET_ODDS = 3.0
BESIDE_KM = 0.4
RECOGNISED_ODDS = 1.5
LEAST_TOWN = 3.5  # in prominence
MOST_STREETS = 12
SHORT_POST = 100
_ON_A_STREET = frozenset("on at @ near by off".split())
_CROSSES = frozenset("and & &amp; / + n x at @ near by off between btwn from to past".split())
# What a token may be, as bits. Nearly every token of a post is passed over by these alone.
_BEGINS, _IS_NAME, _STANDS_ALONE, _CONTINUES, _IS_CUE, _JOINS, _ENDS_NAMES, _LEADS = (1 << bit for bit in range(8))
_FURTHER = _IS_NAME | _ENDS_NAMES | _LEADS
_FLAGS_OF_WORD = {
    **{word: _IS_CUE for word, role in ROLES.items() if role == "road" or word == "of"},
    **{word: _JOINS for word in _CROSSES | {",", "or", "the"}},
    **{word: _IS_CUE | _LEADS for word, role in ROLES.items() if role in ("along", "at")},
    **{word: _ENDS_NAMES for word, short in SPELLINGS.items() if short in STREET_TYPES or short in SITES},
    **{word: _IS_CUE for word, short in SPELLINGS.items() if short in DIRECTIONS},
    **{word: _BEGINS for word, short in SPELLINGS.items() if short.endswith("0")},  # "twenty-first"
    **dict.fromkeys(("-", "–", ".", "'", "’", "'s", "’s"), _CONTINUES),
}


class Match(NamedTuple):
    start: int
    end: int
    odds: float
    own_odds: float  # less what the words before it add, which a crossing's two streets share
    meaning: Meaning
    region: int
    crosses: bool = False


class LocalFinder:
    def __init__(self, atlas: Atlas) -> None:
        self._world = atlas.world
        self._readers: list[NameReader] = atlas.derived(readers_of)
        self._odds = Odds()
        self._flags = Memo(self._flags_of).__getitem__
        self._meanings = Memo(self._meaning_of, 20_000)
        self._name_odds = Memo[tuple[int, str, tuple[str, ...]], float](
            lambda name: self._odds.of_name(name[2], self._meanings[name[:2]]), 20_000
        )
        self._gaps = Memo(self._least_gap, 20_000)
        # The ruler and then the recogniser ask about each post of a batch.
        self._recent = Memo(self._find, 2_000)

    def matches(self, words: list[str]) -> Sequence[Match]:
        """They may overlap, and most are unlikely."""
        return self._recent[tuple(words)] if len(words) < SHORT_POST else self._find(tuple(words))

    def merged(self, words: list[str], found: Iterable[Found]) -> Iterable[Found]:
        """The recogniser's spans, with the region's likely names added, and put in their place where they fit better."""
        matches = self.matches(words)
        if not matches:
            return found
        found = list(found)
        recognised = {index: span for span in found for index in range(*span[:2])}
        likely = []
        for match in matches:
            spans = {recognised[index] for index in range(match.start, match.end) if index in recognised}
            holds = any(match.start <= start and end <= match.end for start, end, _ in spans)
            if (odds := match.odds + RECOGNISED_ODDS * (holds and not match.meaning.is_bare)) > 0:
                likely.append(match._replace(odds=odds))
        if not likely:
            return found
        chosen: dict[int, Match] = {}
        for match in sorted(likely, key=lambda match: (match.start - match.end, -match.odds)):
            if chosen.keys().isdisjoint(range(match.start, match.end)):
                chosen.update(dict.fromkeys(range(match.start, match.end), match))
        kept, beaten = [], set[Match]()
        for span in found:
            rivals = {chosen[index] for index in range(*span[:2]) if index in chosen}
            rest = self._rest_of(words, span, rivals, chosen) if rivals else None
            kept += [span] if rest is None else rest
            beaten |= rivals if rest is None else set()
        return kept + [(m.start, m.end, round(1 / (1 + 10**-m.odds), 4)) for m in set(chosen.values()) - beaten]

    def _rest_of(
        self, words: list[str], span: Found, rivals: set[Match], chosen: dict[int, Match]
    ) -> list[Found] | None:
        """What is left of a recogniser's span beside the names in it; None where it is one name, and stays."""
        start, end, score = span
        if any((match.start, match.end) == (start, end) for match in rivals):
            return None
        if any(match.start <= start and end <= match.end for match in rivals):
            return []
        if any(
            match.meaning.is_bare or match.meaning.sense.form == Form.ENDING for match in rivals if not match.crosses
        ):
            return None
        left = [
            index
            for index in range(start, end)
            if index not in chosen and not self._is_filler(words[index], index == start)
        ]
        if not left:
            return []
        # "High St Columbus" is two names; "High Street Baptist Church" is one.
        name = "".join(self._odds.word(word).key for word in words[left[0] : end])
        follows_street = all(match.meaning.is_street and match.end <= left[0] for match in rivals)
        is_town = name not in CUES and any(sense.prominence > LEAST_TOWN for sense in self._world.senses(name))
        return [(left[0], end, score)] if follows_street and is_town else None

    def _is_filler(self, token: str, is_first: bool) -> bool:
        """A heading is, as in "High St north". But "W 57th St" and "7th Ave NW" are other streets than the map's."""
        word = self._odds.word(token)
        is_heading = SPELLINGS.get(word.key) in ("n", "s", "e", "w") and not (is_first and word.is_capitalised)
        return is_heading or word.role is not None or word.key[0].isdigit()

    def _flags_of(self, token: str) -> int:
        flags = _FLAGS_OF_WORD.get(token.lower(), 0) | _IS_CUE * token[0].isdigit()
        for reader in self._readers:
            if reader.may_know(token) and reader.readings(token):
                flags |= _CONTINUES | _BEGINS * reader.begins_name(token)
                if token.lower() not in ROLES and reader.is_name(token):
                    is_ordinary = len(token) < 2 + token.isdigit() or (
                        token.islower() and self._odds.word(token).in_dictionary
                    )
                    is_hopeless = is_ordinary and token.isalpha() and reader.region.model.log_names > A_CITYS_NAMES + 1
                    flags |= (_IS_NAME | _STANDS_ALONE * (not is_ordinary)) * (not is_hopeless)
        return flags

    def _starts(self, tokens: tuple[str, ...]) -> dict[int, bool]:
        """Where a name may begin, and whether the words around say that a place is meant, so that it may be misspelt."""
        flags, starts, word = [*map(self._flags, tokens), 0, 0], {}, self._odds.word
        for index in [index for index, flag in enumerate(flags) if flag & (_BEGINS | _ENDS_NAMES | _LEADS)]:
            flag, following = flags[index : index + 2]
            if flag & _BEGINS and (following & _CONTINUES or flag & _STANDS_ALONE or _has_cue(flags, index)):
                starts.setdefault(index, False)
            if flag & _ENDS_NAMES:
                for start in range(index - 1, max(index - 4, -1), -1):
                    if word(tokens[start]).role not in (None, "possessive"):
                        break
                    starts[start] = True
            if flag & _LEADS and index + 1 < len(tokens):
                first = word(tokens[index + 1])
                if first.role is None and (first.is_capitalised or not first.in_dictionary):
                    starts[index + 1] = True
        return starts

    def _find(self, tokens: tuple[str, ...]) -> Sequence[Match]:
        matches, cased, odds = [], None, self._odds
        for start, loosely in self._starts(tokens).items():
            if tokens[start] == "n" and start and self._flags(tokens[start - 1]) & _ENDS_NAMES:
                continue  # it is an "and"
            for number, reader in enumerate(self._readers):
                for end, key, cost, _ in reader.walk(tokens, start, loosely):
                    if end == start + 1 and tokens[start].lower() in ROLES:
                        continue
                    meaning = self._meanings[number, key]
                    cased = _uses_capitals(tokens) if cased is None else cased
                    lead = odds.of_lead(tokens, start, meaning, cased)
                    if cost >= WRONG_SPACING and lead < 1 and meaning.is_bare and (end > start + 1 or cost >= MISSPELT):
                        continue
                    own = (
                        self._name_odds[number, key, tokens[start:end]]
                        - cost
                        + odds.of_sequel(tokens, end, meaning, cased)
                    )
                    own += odds.of_capitals(tokens, start, end) if cased else 0.0
                    if own + lead > LEAST_ODDS:
                        matches.append(Match(start, end, own + lead, own + min(lead, 0), meaning, number))
        if len(matches) > 1:
            self._weigh_neighbours(tokens, matches)
        return [match for match in matches if match.odds > -RECOGNISED_ODDS] or ()

    def _weigh_neighbours(self, tokens: tuple[str, ...], matches: list[Match]) -> None:
        """ "Broad and High" are streets because they cross, and "Summit" is one in a list of them.

        A shop's name is a place where a street follows it.
        """
        matches.sort(key=lambda match: match[:2])
        for later in range(1, len(matches)):
            for earlier, gap in _shortly_before(tokens, matches, later):
                one, other = matches[earlier], matches[later]
                if not other.meaning.streets:
                    continue
                street = other.region, other.meaning.streets
                if not one.meaning.is_street and gap[-1] in _ON_A_STREET and other.odds > -1:
                    is_there = self._gaps[one.region, one.meaning.sites, *street] < BESIDE_KM
                    if is_there or (other.odds > 0 and one.meaning.sense.form <= Form.OTHER):
                        matches[earlier] = one._replace(odds=max(one.odds, one.own_odds + ON_A_STREET_ODDS + is_there))
                    if is_there and matches[earlier].odds > 0:
                        matches[later] = other._replace(odds=other.odds + 1)
                elif gap[-1] in _CROSSES and self._gaps[one.region, one.meaning.streets, *street] <= TOUCHING_KM:
                    gain = CROSSING_ODDS + TWO_PEOPLE_ODDS * (
                        gap == ["and"] and self._may_be_people(tokens, one, other)
                    )
                    # Each gains by as much as the other is believable.
                    first = one.odds + gain + min(max(other.own_odds + 2.5, -2), 1.5)
                    second = other.odds + gain + min(max(one.odds + 2, -2), 1.5)
                    if not one.crosses:
                        matches[earlier] = one._replace(odds=max(first, one.odds), crosses=first > 0)
                    if not other.crosses:
                        matches[later] = other._replace(odds=max(second, other.odds), crosses=second > 0)
                elif (
                    one.meaning.streets
                    and one.odds > 0 >= other.odds
                    and all(self._odds.word(word).role == "joint" for word in gap)
                ):
                    matches[later] = other._replace(odds=other.own_odds + LISTED_ODDS + one.crosses)

    def _may_be_people(self, tokens: tuple[str, ...], one: Match, other: Match) -> bool:
        """ "Kenny and Lane went out", but not "at Kenny and Lane" nor "Kenny and Lane is flooded"."""
        if one.odds > one.own_odds or not (one.meaning.is_bare and other.meaning.is_bare):
            return False
        after = "".join(tokens[other.end : other.end + 1]).lower()
        is_one_spot = after in ("is", "has", "was") or ROLES.get(after) == "road"
        return not is_one_spot and any(self._odds.word(tokens[match.start]).is_personal for match in (one, other))

    def _least_gap(self, pair: tuple[int, tuple[int, ...], int, tuple[int, ...]]) -> float:
        """Between some rows of one region and some of another."""
        shape, other_shape = (self._readers[number].region.shape for number in pair[::2])
        rows = ((a, b) for a in pair[1] for b in pair[3] if (pair[0], a) != (pair[2], b))
        return min((gap_km(other_shape(b), shape(a)) for a, b in rows), default=math.inf)

    def _meaning_of(self, name: tuple[int, str]) -> Meaning:
        region, words = self._readers[name[0]].region, tuple(name[1].split())
        senses = list(islice(region.senses(name[1]), 4 * MOST_STREETS))
        streets, sites = (
            tuple(sense.row for sense in senses if sense.kind == kind)[:MOST_STREETS] for kind in ("street", "poi")
        )
        # A shortened form is as likely as a name of one rare word; what shortening costs is counted apart.
        log_chance = max(region.model.log_chance(words), -region.model.log_names)
        return Meaning(
            words,
            senses[0],
            log_chance,
            region.model.log_names,
            streets,
            sites,
            region.id_of(senses[0].row).startswith("user:"),
        )


def _has_cue(flags: list[int], index: int) -> bool:
    """Whether an ordinary word that is also a name follows an "on", say, or is joined to another name."""
    return bool(flags[index] & _IS_NAME) and any(
        flags[index + side] & _IS_CUE or (flags[index + side] & _JOINS and flags[index + 2 * side] & _FURTHER)
        for side in (-1, 1)
    )


def _shortly_before(tokens: tuple[str, ...], matches: list[Match], later: int) -> Iterator[tuple[int, list[str]]]:
    start = matches[later].start
    for earlier in range(later - 1, max(later - 12, -1), -1):
        if 0 < start - matches[earlier].end <= 4:
            gap = [token.lower() for token in tokens[matches[earlier].end : start] if token not in ("#", ".", "the")]
            if gap and (len(gap) == 1 or gap[-1] not in ("and", "&", "n", "x", "to") or gap[0] == ","):
                yield earlier, gap


def _uses_capitals(tokens: Sequence[str]) -> bool:
    """A capital says nothing in a headline or in a post that shouts."""
    return sum(map(str.islower, tokens)) * 2 >= sum(map(str.istitle, tokens)) + 2 * sum(map(str.isupper, tokens)) - 2
