"""What a word may stand for, and what speaks for each. Stored rankers depend on the features."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from rapidfuzz.distance import OSA, LCSseq

from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.normalizing import sounds
from spacy_geosocial.text.normalizing.usage import Standing, Usage, Use

MOST_OF_A_SOURCE = 3
LEAST_SPLIT_ZIPF = 3.3
KNOWN_NAME = 2.0
LONGEST_ACRONYM = 5
COMMON = 3.3
VERY_COMMON = 4.0
Pairs = Mapping[str, Mapping[str, int]]  # how often a word was put as each norm, itself among them


class Source(IntEnum):
    """Bits. IntFlag's operators are written in Python, and too slow here."""

    LEARNED = 1
    LISTED = 2
    UNSTRETCHED = 4
    OF_ANOTHER_FORM = 8  # learned or listed for the word unstretched, or for its singular
    RESPELT = 16
    AMERICAN = 32
    DIGITS = 64
    ONE_SLIP = 128
    SOUND = 256
    SPLIT = 512


_SOURCES = tuple(map(int, Source))


class Shape(IntEnum):
    """What a word's capitals say."""

    LOWER = 0
    USUAL_CAPITAL = 1  # it opens a sentence, or its post is a headline
    SHOUTED = 2  # so is its neighbour
    UPPER = 3
    NAME = 4  # capitalised inside a sentence, or inside itself


def is_common(use: Use) -> bool:
    return bool(use.standing) and use.zipf > COMMON


def _is_name(word: str, use: Use) -> bool:
    return use.zipf > KNOWN_NAME and use.capitals > 0.7 and not use.standing and not word.endswith("in")


class Candidates:
    def __init__(
        self, usage: Usage, pairs: Pairs, listed: Mapping[str, str], split: Callable[[str], Sequence[str]]
    ) -> None:
        self._usage = usage
        self._pairs = pairs
        self._listed = listed
        self._split = split
        self._spellers = Memo(self._speller_of)

    def may_be_noisy(self, word: str, shape: Shape) -> bool:
        """A name or an acronym stays, unless it is known for a noisy word. Most new words in posts end here."""
        seen, use = self._pairs.get(word, {}), self._usage.of(word)
        if (
            word in self._listed
            or sum(seen.values()) - seen.get(word, 0) > (shape == Shape.NAME)
            or sounds.STRETCH.search(word)
        ):
            return True
        return not (
            _is_name(word, use) or shape == Shape.NAME or (shape == Shape.UPPER and len(word) <= LONGEST_ACRONYM)
        )

    def of(self, word: str) -> dict[str, int]:
        """Each with its sources. A real word gets only what it has been seen to mean, or its American form."""
        use, found = self._usage.of(word), defaultdict[str, int](int)
        # "camps" is not "campus" because it once was, nor "ppe" "people".
        for norm, count in self._pairs.get(word, {}).items():
            if count > (1 + (use.zipf > VERY_COMMON) if is_common(use) else _is_name(word, use)):
                found[norm] |= Source.LEARNED
        if word in self._listed:
            found[self._listed[word]] |= Source.LISTED
        self._add_standard(found, Source.AMERICAN, list(sounds.american(word)), use.zipf - 0.8)
        if not use.standing and len(word) > 2:
            self._add_guesses(found, word)
        found.pop(word, None)
        return found

    def _add_guesses(self, found: dict[str, int], word: str) -> None:
        shorter, said = sounds.unstretched(word), sounds.with_digits_said(word)
        for form, ending in [*((form, "") for form in shorter), *[(word[:-1], "s")] * (word[-1] in "sz")]:
            seen = self._pairs.get(form, {})
            if norm := max(seen, key=seen.__getitem__) if seen else self._listed.get(form):
                found[norm + ending] |= Source.OF_ANOTHER_FORM
        self._add_standard(found, Source.UNSTRETCHED, shorter)
        self._add_standard(found, Source.DIGITS, said)
        self._add_standard(
            found, Source.RESPELT, [new for form in (word, *shorter[:2]) for new in sounds.respellings(form)]
        )
        if word.isalpha() and len(word) > 3:
            self._add_standard(found, Source.ONE_SLIP, self._slips(word))
            if split := self._best_split(word):
                found[split] |= Source.SPLIT
        if len(sound := sounds.sound_of(said[0] if said else word)) > 1:
            self._add_standard(found, Source.SOUND, self._usage.sounding_like(sound))

    def _add_standard(self, found: dict[str, int], source: Source, words: list[str], least_zipf: float = 0.0) -> None:
        uses = zip(map(self._usage.of, words), words, strict=True)
        standard = {
            (use.zipf, word) for use, word in uses if use.standing == Standing.STANDARD and use.zipf > least_zipf
        }
        for _, word in sorted(standard, reverse=True)[:MOST_OF_A_SOURCE]:
            found[word] |= source

    def _slips(self, word: str) -> list[str]:
        speller, verbosity = self._spellers[word[0]]
        return [word[0] + suggestion.term for suggestion in speller.lookup(word[1:], verbosity)]

    def _speller_of(self, letter: str) -> tuple[Any, Any]:
        """The first letter is seldom the slip, so each has a dictionary of its own, made when it is first needed."""
        from symspellpy import SymSpell, Verbosity

        speller = SymSpell(max_dictionary_edit_distance=1, distance_comparer=_Slips())
        for word in self._usage.spelling_words(letter):
            speller.create_dictionary_entry(word[1:], 1)
        return speller, Verbosity.ALL

    def _best_split(self, word: str) -> str | None:
        def zipf(part: str) -> float:
            use = self._usage.of(part)
            return use.zipf if use.standing == Standing.STANDARD else 0.0

        halves = [(head, word[len(head) :]) for head in self._usage.words.prefixes(word[:-1])]
        best = max(halves, key=lambda pair: min(map(zipf, pair)), default=None)
        if best and min(map(zipf, best)) > LEAST_SPLIT_ZIPF:
            return " ".join(best)
        parts = self._split(word) if len(word) > 8 and not self._usage.of(word).zipf else ()
        return " ".join(parts) if len(parts) > 1 and all(len(part) > 1 or part in "ai" for part in parts) else None

    def features(self, word: str, shape: Shape, found: Mapping[str, int]) -> list[list[float]]:
        use, seen, web = self._usage.of(word), self._pairs.get(word, {}), english().look_up(word)[0] or 9.0
        total, norms = sum(seen.values()), list(found)
        parts = [norm.split() or [""] for norm in norms]
        zipfs = [min(self._usage.of(part).zipf for part in own) for own in parts]
        likeness = self._usage.likeness(word, [own[0] if len(own) == 1 else "" for own in parts])
        edits = [OSA.distance(word, norm) for norm in norms]
        merits = [zipf - 1.5 * edit for zipf, edit in zip(zipfs, edits, strict=True)]
        likest = max((value for value in likeness if not math.isnan(value)), default=math.nan)
        squeezed, sound = sounds.squeezed(word), sounds.sound_of(word)
        of_word = [
            *(shape, len(word), use.zipf, use.zipf + web, use.in_posts, use.capitals, use.standing, use.name_kind),
            *(use.abroad, use.abroad and use.abroad - use.zipf),
            *(total, seen.get(word, 0), word.isalpha(), sum(map(word.count, "aeiou")) / len(word)),
            *(len(word) - len(squeezed), len(norms)),
        ]
        return [
            [
                *of_word,
                *(found[norm] & source for source in _SOURCES),
                *(seen.get(norm, 0), seen.get(norm, 0) / total if total else math.nan, len(own), len(norm) - len(word)),
                *(zipf, zipf - use.zipf, self._usage.of(own[-1]).capitals, edit, edit / len(word), merit - max(merits)),
                *(like, like - likest, norm.startswith(word), norm[-1:] == word[-1], norm.endswith("ing")),
                *(norm.replace("'", "") == word, sorted(norm) == sorted(word), min(map(len, own))),
                *(
                    sounds.squeezed(norm) == squeezed,
                    sounds.sound_of(norm) == sound,
                    len(word) - LCSseq.similarity(word, norm),
                ),
                self._usage.affinity(*own[:2]) if len(own) > 1 else math.nan,
            ]
            for norm, own, zipf, like, edit, merit in zip(norms, parts, zipfs, likeness, edits, merits, strict=True)
        ]


class _Slips:
    """For SymSpell, whose own measure is in Python."""

    def compare(self, one: str, other: str, most: int) -> int:
        distance = OSA.distance(one, other)
        return distance if distance <= most else -1
