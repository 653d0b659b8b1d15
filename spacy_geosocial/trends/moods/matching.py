"""The mood terms that a post holds."""

import re
from collections.abc import Mapping, Sequence

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.trends.moods.lists import MoodLists, bundled_lists
from spacy_geosocial.trends.moods.negation import is_denied
from spacy_geosocial.trends.words import BREAK, stem, words_in

Lists = MoodLists | Mapping[str, Sequence[str]] | None
_NEUTRAL = -1
_BETWEEN_FORMS = re.compile(r"(?<![:=;<])(?<![:=;]-)/(?=.)")  # not that of :/ or </3
_EMOJI_STYLE = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")
_STRETCH = re.compile(r"(\w)\1{2,}|(\W)\2+")


class MoodFinder:
    """The longest phrase wins. `terms` are the distinct terms, and `moods` has the positions of each mood's in it."""

    def __init__(self, lists: Lists = None, negation: bool = True) -> None:
        if not isinstance(lists, MoodLists):
            lists = bundled_lists() if lists is None else MoodLists(lists)
        self.lists, self.negation = lists, negation
        self.terms: list[str] = []
        self._phrases = {self._phrase(text): _NEUTRAL for text in lists.neutral}
        self.moods = {name: sorted(set(map(self._add, terms)) - {_NEUTRAL}) for name, terms in lists.terms.items()}
        if empty := [name for name, terms in self.moods.items() if not terms]:
            raise GeosocialError(f"no term of the mood {empty[0]!r} is a word, a phrase or an emoji")
        self._lengths: dict[str, list[int]] = {}
        for phrase in sorted(filter(None, self._phrases), key=len, reverse=True):
            if len(phrase) not in self._lengths.setdefault(phrase[0], []):
                self._lengths[phrase[0]].append(len(phrase))
        self._known = {word for phrase in self._phrases for word in phrase}
        self._keys = Memo(self._unstretched)

    def __call__(self, text: str) -> dict[str, list[str]]:
        """The terms of each mood that the text holds."""
        held = self.positions_in(text)
        found = {name: [self.terms[term] for term in terms if term in held] for name, terms in self.moods.items()}
        return {name: terms for name, terms in found.items() if terms}

    def positions_in(self, text: str) -> set[int]:
        words = words_in(text.replace("\n", f" {BREAK} "))
        keys = tuple(map(self._keys.__getitem__, words))
        held, end = set[int](), 0
        for start in [at for at, key in enumerate(keys) if key in self._lengths]:
            for length in self._lengths[keys[start]] if start >= end else ():
                if (term := self._phrases.get(keys[start : start + length])) is not None:
                    end = start + length
                    if not (self.negation and is_denied(words, start)):
                        held.add(term)
                    break
        return held - {_NEUTRAL}

    def _add(self, term: str) -> int:
        """Its position. Terms with the same words, or the same stems, are one."""
        forms = {phrase: form for form in _BETWEEN_FORMS.split(term) if set(phrase := self._phrase(form)) - {BREAK}}
        if not forms:
            return _NEUTRAL
        position = next((self._phrases[phrase] for phrase in forms if phrase in self._phrases), len(self.terms))
        if position == len(self.terms):
            self.terms.append(next(iter(forms.values())).strip())
        self._phrases.update(dict.fromkeys(forms, position))
        return position

    def _phrase(self, text: str) -> tuple[str, ...]:
        return tuple(map(self._key, words_in(text)))

    def _key(self, word: str) -> str:
        word = _EMOJI_STYLE.sub("", word)
        return stem(word) if self.lists.stem else word

    def _unstretched(self, word: str) -> str:
        """Of "sooo saaad" and ":)))"."""
        spellings = (word, _STRETCH.sub(r"\1\1\2", word), _STRETCH.sub(r"\1\2", word))
        return next((key for key in map(self._key, spellings) if key in self._known), "")
