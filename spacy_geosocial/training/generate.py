"""Invented posts and swapped names, for what the corpora have little of: streets, buildings and small towns."""

import random
import re
import tomllib
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.training.labelled import Labelled

_SLOT = re.compile(r"(\[\w+\]|\{\w+\})")
_SMALL_WORD = re.compile(r" (?:of|de|del) ")
_ENGLISH_SPEAKING = frozenset({"US", "CA", "GB", "AU", "NZ", "IE"})


class Generator:
    """Fills the grammar in `corpus/grammar.toml`. `[slot]` is a place, `{slot}` is other text."""

    def __init__(self, corpus: Path, seed: int) -> None:
        self._rules: dict[str, list[str]] = _read(corpus / "grammar.toml")
        for place, nicknames in _read(corpus / "informal_names.toml")["nicknames"].items():
            self._rules.setdefault("country_nickname" if ", country," in place else "nickname", []).extend(nicknames)
        self._random = random.Random(seed)
        places = [place for place in world().in_box(-180, -90, 180, 90) if _is_usable(place)]
        home = [place for place in places if place.country in _ENGLISH_SPEAKING]
        self._pools = {
            "world_town": _pool(places, "city", 0.7),
            "home_town": _pool(home, "city", 0.5),
            "world_region": _pool(places, "region", 0.6),
            "home_region": _pool(home, "region", 0.5),
            "country": _pool(places, "country", 0.25),
            "county": _pool([place for place in home if place.name.endswith(("County", "Parish"))], "district", 0.3),
            "natural": _pool(places, "natural", 0),
            "everyday_word": _everyday_words(),
            # Names such as "Bay of Bengal", which hold a small word and often a shorter name.
            "phrase_name": _pool([place for place in places if _SMALL_WORD.search(place.name)], "natural", 0),
            "hyphenated_town": _pool([place for place in places if "-" in place.name], "city", 0.7),
            "name_word": _pool([place for place in home if place.name.isalpha()], "city", 0),
        }

    def post(self) -> Labelled:
        return Labelled.join(self._expand("{post}"))

    def with_other_names(self, post: Labelled) -> Labelled:
        """The post with each place swapped for one of a like sort, so that its context must do the work."""
        pieces = post.pieces()
        for number in range(1, len(pieces), 2):
            name, before, after = pieces[number][0], pieces[number - 1][0], pieces[number + 1][0]
            found = next(iter(world().find(name)), None)
            is_local = found is None or found.kind not in ("country", "continent")
            previous = (before.lower().split() or [""])[-1]
            slot = (
                "after_preposition" if is_local and CUES.get(previous) in ("in", "at", "near", "on") else "named_place"
            )
            other = self._text(f"{{{slot}}}")
            if re.search(r"#\w*$", before) or after[:1].isalnum():
                other = re.sub(r"\W", "", other)
            pieces[number] = other.lower() if name.islower() else other, True
        return Labelled.join(pieces)

    def _expand(self, template: str) -> Iterator[tuple[str, bool]]:
        for part in _SLOT.split(template):
            slot = part[1:-1]
            if not _SLOT.fullmatch(part):
                yield part, False
            elif part[0] == "[":
                yield self._text(f"{{{slot}}}"), True
            elif slot.startswith("tag_"):
                pieces = [(re.sub(r"\W", "", piece), is_place) for piece, is_place in self._expand(self._choose(slot))]
                lower = self._random.random() < 0.4
                yield from [("#", False), *((piece.lower() if lower else piece, place) for piece, place in pieces)]
            else:
                yield from self._expand(self._choose(slot))

    def _text(self, template: str) -> str:
        return "".join(piece for piece, _ in self._expand(template))

    def _choose(self, slot: str) -> str:
        if slot in self._pools:
            names, weights = self._pools[slot]
            return self._random.choices(names, cum_weights=weights)[0]
        if slot == "ordinal":
            number = self._random.randint(1, 99)
            return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
        if slot.startswith("digits"):
            size = int(slot[-1])
            return str(self._random.randrange(10 ** (size - 1), 10**size))
        return self._random.choice(self._rules[slot])


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _is_usable(place: Place) -> bool:
    """Towns called "Deal" or "Best" would teach that any word may be a place."""
    rarity, in_dictionary = english().look_up(key_of(place.name))
    everyday = in_dictionary and (rarity or 0) < 5 and place.population < 1_000_000
    return (
        not everyday and len(place.name) > 3 and re.fullmatch(r"[^\W\d]+(?:[ \-][^\W\d]+){0,3}", place.name) is not None
    )


def _everyday_words() -> tuple[list[str], list[float]]:
    """Common words with a capital, most of which name no place."""
    rarities = {word: english().look_up(word)[0] for word in english().dictionary()}
    words = sorted(word for word, rarity in rarities.items() if rarity and rarity < 5.5 and word not in CUES)
    words = [word for word in words if not any(sense.prominence > 6.3 for sense in islice(world().senses(word), 1))]
    return [word.title() for word in words], list(accumulate(10 ** -((rarities[word] or 0) / 2) for word in words))


def _pool(places: list[Place], kind: str, power: float) -> tuple[list[str], list[float]]:
    chosen = [place for place in places if place.kind == kind]
    return [place.name for place in chosen], list(accumulate(max(place.population, 1) ** power for place in chosen))
