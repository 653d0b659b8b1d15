"""Finding a region's names in a post."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.regions.store import Region
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.local.merging import RECOGNISED_ODDS, Found, merge
from spacy_geosocial.places.local.neighbours import Neighbours
from spacy_geosocial.places.local.odds import ROLES, Match, Meaning, Odds
from spacy_geosocial.places.local.reading import MISSPELT, WRONG_SPACING, readers_of
from spacy_geosocial.places.local.starts import Starts

LEAST_ODDS = -4.0  # below this, no neighbour can save a match
MOST_ROWS = 12  # of one name, to look for a crossing among
SHORT_POST = 100  # tokens

Tokens = tuple[str, ...]


class LocalFinder:
    def __init__(self, atlas: Atlas) -> None:
        self._readers = atlas.derived(readers_of)
        self._odds = odds = Odds()
        self._starts = Starts(self._readers, odds)
        self._neighbours = Neighbours(odds)
        self._meanings = Memo(_meaning_of, 20_000)
        self._name_odds = Memo[tuple[Tokens, Meaning], float](lambda name: odds.of_name(*name), 20_000)
        # The ruler and then the recogniser ask about each post of a batch.
        self._recent = Memo(self._find, 2_000)

    def matches(self, words: list[str]) -> Sequence[Match]:
        """They may overlap, and some are unlikely."""
        return self._recent[tuple(words)] if len(words) < SHORT_POST else self._find(tuple(words))

    def merged(self, words: list[str], found: Iterable[Found]) -> Iterable[Found]:
        matches = self.matches(words)
        return merge(words, list(found), matches) if matches else found

    def _find(self, tokens: Tokens) -> Sequence[Match]:
        matches = list(self._weighed(tokens))
        if len(matches) > 1:
            self._neighbours.weigh(tokens, matches)
        return [match for match in matches if match.odds > -RECOGNISED_ODDS] or ()

    def _weighed(self, tokens: Tokens) -> Iterator[Match]:
        cased, odds = None, self._odds
        for start, loosely in self._starts(tokens).items():
            for reader in self._readers:
                for end, key, cost, _ in reader.walk(tokens, start, loosely):
                    if end == start + 1 and tokens[start].lower() in ROLES:
                        continue
                    meaning = self._meanings[reader.region, key]
                    cased = _uses_capitals(tokens) if cased is None else cased
                    lead = odds.of_lead(tokens, start, meaning, cased)
                    is_mended = cost >= MISSPELT or (cost >= WRONG_SPACING and end > start + 1)
                    if is_mended and meaning.is_bare and lead < 1:
                        continue
                    own = self._name_odds[tokens[start:end], meaning] - cost
                    own += odds.of_sequel(tokens, end, meaning, cased) + (
                        cased and odds.of_capitals(tokens, start, end)
                    )
                    if own + lead > LEAST_ODDS:
                        yield Match(start, end, own + lead, own + min(lead, 0), meaning)


def _meaning_of(name: tuple[Region, str]) -> Meaning:
    region, words = name[0], tuple(name[1].split())
    senses = list(islice(region.senses(name[1]), 4 * MOST_ROWS))
    streets, sites = (tuple(s.row for s in senses if s.kind == kind)[:MOST_ROWS] for kind in ("street", "poi"))
    # A shortened form is as likely as a name of one rare word; what shortening costs is counted apart.
    log_chance = max(region.model.log_chance(words), -region.model.log_names)
    is_users_own = region.id_of(senses[0].row).startswith("user:")
    return Meaning(region, words, senses[0], log_chance, streets, sites, is_users_own)


def _uses_capitals(tokens: Tokens) -> bool:
    """A capital says nothing in a headline or in a post that shouts."""
    return sum(map(str.islower, tokens)) * 2 >= sum(map(str.istitle, tokens)) + 2 * sum(map(str.isupper, tokens)) - 2
