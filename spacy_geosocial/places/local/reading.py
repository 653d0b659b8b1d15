"""The ways in which a run of tokens can be read as one of a region's names. Costs are in tenfolds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.matcher import POSSESSIVES, is_address
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.store import Region
from spacy_geosocial.gazetteer.regions.wording import (
    DIRECTIONS,
    INITIALS,
    LOOSE_INITIALS,
    ROADS,
    SPELLINGS,
    Words,
    key_of_words,
    spelling_of,
    words_of_name,
)
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english

LOOSE_ENDING = 0.3  # an "s" too many or too few, or initials that may be something else
EXTRA_DIRECTION = 0.5  # "E Main St", where the map has only Main Street
WRONG_SPACING = 0.7
MISSPELT = 1.5
MOST_COST = 2.3
MOST_GLUED_WORDS = 5
LONGEST_WORD = 40
RARE = 6.3  # a commoner word is taken to be itself, unless only its vowels or doubled letters differ
INNER_MARKS = POSSESSIVES | frozenset("-–'’#")
_GLUED_ENDINGS = (
    *(word for word, short in SPELLINGS.items() if short in ROADS),
    "dr",
    "drive",
    "lane",
    "park",
    "village",
)
_HYPHENS = frozenset("-–")
_ROAD_NOT_ORDINAL = re.compile(r"(\d*[02-9])(st)|(\d*[0-24-9])(rd)")
_SLIGHT = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")

Readings = tuple[tuple[str, float], ...]


class Hit(NamedTuple):
    end: int
    key: str
    cost: float
    drops_direction: bool


class NameReader:
    def __init__(self, region: Region) -> None:
        self.region = region
        self._vocabulary = region.model.words
        self._key = Memo(_key_of_token).__getitem__
        self.readings = Memo(self._readings_of).__getitem__
        self._corrections = Memo(self._corrections_of, 20_000)
        self._nodes = Memo(self._node_of)
        self._words_by_letter = Memo[str, list[str]](self._vocabulary.keys)

    def may_know(self, token: str) -> bool:
        """A quick test, which most words fail. Only the context makes it worth reading those more loosely."""
        if not token.isalpha():
            return True
        key, known = token.lower(), self._vocabulary
        if key in known or key in INITIALS or key in LOOSE_INITIALS or not key.isascii():
            return True
        if (key[-1] == "s" and key[:-1] in known) or key + "s" in known:
            return True
        is_glued = key.endswith(_GLUED_ENDINGS) or not (token[1:].islower() or token.isupper())
        return is_glued and bool(known.prefixes(key))

    def begins_name(self, token: str) -> bool:
        return any(any(self._nodes[words]) or words in DIRECTIONS for words, _ in self.readings(token))

    def is_name(self, token: str) -> bool:
        return any(self._nodes[words][0] for words, _ in self.readings(token))

    def walk(self, tokens: Sequence[str], start: int, loosely: bool) -> list[Hit]:
        """The names that begin at a token. The first word may be misspelt or broken up only `loosely`."""
        hits, nodes = [], self._nodes
        paths = [(start, "", 0.0, False)]
        while paths:
            position, key, cost, drops_direction = paths.pop()
            for end, words, more in self._steps(tokens, position, bool(key), loosely):
                if (total := cost + more) > MOST_COST:
                    continue
                longer = f"{key} {words}" if key else words
                is_name, continues = nodes[longer]
                if is_name and (not drops_direction or self._is_street(longer)):
                    hits.append(Hit(end, longer, total, drops_direction))
                if end < len(tokens):
                    if continues:
                        paths.append((end, longer, total, drops_direction))
                    if position == start and words in DIRECTIONS:
                        paths.append((end, "", total + EXTRA_DIRECTION, True))
        return hits

    def _steps(self, tokens: Sequence[str], at: int, inside: bool, loosely: bool) -> Iterator[tuple[int, str, float]]:
        token = tokens[at]
        if inside and at + 1 < len(tokens) and _lies_inside_names(token, tokens[at - 1]):
            at += 1
            token = tokens[at]
        if not (key := self._key(token)) or token in POSSESSIVES:
            return
        readings = self.readings(token)
        for words, cost in readings:
            yield at + 1, words, cost
        if (inside or loosely) and not any(cost == 0 for _, cost in readings):
            for words, cost in self._corrections[key]:
                yield at + 1, words, cost
        if inside or loosely or readings:
            cost = 0.0
            for end in range(at + 1, min(at + 3, len(tokens))):
                if tokens[end] in _HYPHENS:
                    continue
                if not (more := self._key(tokens[end])) or more[0].isdigit() or key[-1].isdigit():
                    break
                key += more
                if tokens[end] not in POSSESSIVES and tokens[end - 1] not in _HYPHENS and key not in INITIALS:
                    cost = WRONG_SPACING
                if key in self._vocabulary or key in INITIALS:
                    words = key_of_words(spelling_of(key))
                    yield end + 1, words, 0.0 if words.isdecimal() or words in DIRECTIONS else cost

    def _node_of(self, key: str) -> tuple[bool, bool]:
        """Whether it is a name, and whether a longer one begins so."""
        sense = next(self.region.senses(key), None)
        return sense is not None and sense.form != Form.GENERIC, self.region.continues(key)

    def _is_street(self, key: str) -> bool:
        """By that very name: "W Main St" is not East Main Street."""
        return any(sense.kind == "street" and sense.form == Form.OWN for sense in self.region.senses(key))

    def _readings_of(self, token: str) -> Readings:
        key = self._key(token)
        if not key or token in POSSESSIVES:
            return ()
        found = [(spelling_of(key) if token.isalnum() else words_of_name(token), 0.0)]
        if not key.isalpha():
            if road := _ROAD_NOT_ORDINAL.fullmatch(key):
                found.append((tuple(filter(None, road.groups())), 0.0))
        else:
            found.append(((key,), 0.0))
            if key in LOOSE_INITIALS:
                found.append((LOOSE_INITIALS[key], LOOSE_ENDING))
            if (len(key) > 3 and not token.islower()) or len(key) > 5:
                found.append(((key[:-1] if key[-1] == "s" else key + "s",), LOOSE_ENDING))
        known = self._known(found)
        if not known and len(key) > 4 and (english().look_up(key)[0] or RARE) >= RARE - 1:
            known = self._known((words, WRONG_SPACING) for words in self._unglued(key, MOST_GLUED_WORDS))
        return known[:4]

    def _known(self, readings: Iterable[tuple[Words, float]]) -> Readings:
        has = self._vocabulary.__contains__
        return tuple({key_of_words(words): cost for words, cost in readings if all(map(has, words))}.items())

    def _unglued(self, key: str, most: int) -> Iterator[Words]:
        """ "highstreet" is high, st. The longest first words are tried first, and a lone letter only as a direction."""
        for head in reversed(self._vocabulary.prefixes(key)[-3:]):
            rest = key[len(head) :]
            if head.isdecimal():
                if rest[:1].isdecimal():
                    continue
                rest = re.sub("^(?:st(?!reet)|nd|rd|th)(?=.)", "", rest)
            elif len(head) == 1 and not (head in DIRECTIONS and most == MOST_GLUED_WORDS):
                continue
            if not rest:
                yield spelling_of(head)
            elif most > 1:
                yield from ((*spelling_of(head), *tail) for tail in self._unglued(rest, most - 1))

    def _corrections_of(self, key: str) -> Readings:
        """The first letter is seldom the slip. A word that the dictionary has is none."""
        rarity, in_dictionary = english().look_up(key)
        if len(key) < 4 or not key.isalpha() or key in SPELLINGS or (in_dictionary and (rarity or RARE) < RARE):
            return ()
        slips = 1 if len(key) < 7 else 2
        is_rare = (rarity or RARE) >= RARE
        near = process.extract(key, self._words_by_letter[key[0]], scorer=OSA.distance, score_cutoff=slips, limit=8)
        return tuple(
            (SPELLINGS.get(word, word), MISSPELT + 0.4 * (distance - 1))
            for word, distance, _ in near
            if len(word) > 3 and distance
            if _SLIGHT.sub("", word) == _SLIGHT.sub("", key)
            or (len(word) > 3 * distance if is_rare else distance == 1 and len(word) > 6)
        )


def _lies_inside_names(token: str, before: str) -> bool:
    """A stop after a longer word ends the sentence."""
    if token == ".":
        return len(before) < 5
    return token in INNER_MARKS or (token in ("th", "nd") and before.isdecimal())


def _key_of_token(token: str) -> str:
    return "" if len(token) > LONGEST_WORD or is_address(token) else key_of(token)


def readers_of(atlas: Atlas) -> list[NameReader]:
    """The finder and the chooser share what they have looked up."""
    return list(map(NameReader, atlas.regions))
