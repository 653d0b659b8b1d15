"""Finding the gazetteer's names in a list of tokens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count
from operator import attrgetter
from typing import Any, NamedTuple

from spacy_geosocial.gazetteer.names import CUT_BITS, Role, cuts_of, fold, key_of
from spacy_geosocial.gazetteer.store import Gazetteer, Sense
from spacy_geosocial.memo import Memo

_INNER_MARKS = frozenset("-–.'’")
LONGEST_POST = 200  # tokens
POSSESSIVES = frozenset({"'s", "’s", "'S", "’S"})


class Word(NamedTuple):
    key: str
    sense: Sense | None  # the most prominent place that the word names by itself
    begins_name: bool


class Match(NamedTuple):
    start: int
    end: int
    sense: Sense


_NO_WORD = Word("", None, False)


def is_address(word: str) -> bool:
    """A handle, an e-mail address or a link."""
    return len(word) > 1 and ("@" in word or ("/" in word and "." in word))


class NameMatcher:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._words = Memo(self._look_up)
        self.word = self._words.__getitem__
        # The ruler and the recogniser ask about the same batch of posts, one after the other.
        self._of_batch = Memo[tuple[str, ...], tuple[Match, ...]](lambda words: tuple(self._long_names(words)), 4000)

    def __reduce__(self) -> tuple[Any, ...]:
        return matcher_for, (self._gazetteer,)

    def long_names(self, words: Sequence[str]) -> Iterable[Match]:
        """The names of several tokens, from left to right, the longest at each start."""
        return self._of_batch[tuple(words)] if len(words) <= LONGEST_POST else self._long_names(words)

    def _long_names(self, words: Sequence[str]) -> Iterator[Match]:
        known = list(map(self.word, words))
        taken, has_key = 0, self._gazetteer.has_key
        for start in compress(count(), map(attrgetter("begins_name"), known[:-1])):
            # Nearly every start ends at this test, so it is all that most tokens cost.
            more = known[start + 1].key
            if start < taken or not (has_key(known[start].key + more) if more else words[start + 1] in _INNER_MARKS):
                continue
            if match := self._longest(words, start):
                taken = match.end
                yield match

    def _longest(self, words: Sequence[str], start: int) -> Match | None:
        key, cuts, longest = self._words[words[start]].key, 0, None
        for end in range(start + 1, len(words)):
            text = words[end]
            if text in _INNER_MARKS and words[end - 1] not in _INNER_MARKS:
                continue
            if not (more := self._words[text].key):
                break
            if text not in POSSESSIVES and len(key) < CUT_BITS:
                cuts |= 1 << len(key)
            key += more
            senses, continues = self._gazetteer.look_up(key)
            if sense := next((sense for sense in senses if sense.cuts & cuts == cuts), None):
                longest = Match(start, end + 1, sense)
            if not continues:
                break
        return longest

    def _look_up(self, text: str) -> Word:
        key = "" if is_address(text) else key_of(text)
        if not key:
            return _NO_WORD
        senses, continues = self._gazetteer.look_up(key)
        if "." in text[:-1]:
            # Initials mean a code only where that is how it is written: "N.Y." is New York, and "P.A." no state.
            cuts = cuts_of(fold(text))
            senses = (sense for sense in senses if sense.role != Role.CODE or sense.cuts & cuts == cuts)
        return Word(key, next(senses, None), continues)


@cache
def matcher_for(gazetteer: Gazetteer) -> NameMatcher:
    """One for each gazetteer, so that the components share what they have looked up."""
    return NameMatcher(gazetteer)
