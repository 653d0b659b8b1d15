"""Compiling places and their names into a gazetteer file."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.gazetteer.names import Role, cuts_of, fold, key_of
from spacy_geosocial.gazetteer.place import KINDS
from spacy_geosocial.gazetteer.store import FORMAT, MICRODEGREES, NO_ROW, PROMINENCE_STEPS

# What a name's role costs it, in tenfolds of population.
ROLE_PENALTY = {Role.OWN: 0.0, Role.COMMON: 0.3, Role.CODE: 0.7, Role.ALTERNATE: 1.7}
MAX_KEY_LENGTH = 60


@dataclass(slots=True)
class Entry:
    """A place as a source gives it. The containers are named by their ids."""

    id: str
    name: str
    kind: str
    lat: float
    lon: float
    radius_km: float
    population: int = 0
    country: str | None = None
    region_id: str | None = None
    district_id: str | None = None
    # How much more or less it is talked of than its population suggests, in tenfolds.
    fame: float = 0.0
    names: dict[str, Role] = field(default_factory=dict)

    def add_names(self, role: Role, names: Iterable[str | None]) -> None:
        for name in filter(None, names):
            self.names[name] = min(role, self.names.get(name, role))


def write_gazetteer(path: Path, entries: Iterable[Entry], meta: Mapping[str, Any]) -> None:
    by_id = {entry.id: entry for entry in entries}
    ids = marisa_trie.Trie(by_id)
    # A place's row is its id's number in the trie, so that no index is needed between the two.
    rows = [by_id[ids.restore_key(row)] for row in range(len(ids))]
    labels = marisa_trie.Trie(entry.name for entry in rows)
    countries = [None, *sorted({entry.country for entry in rows if entry.country})]
    country_numbers = {code: number for number, code in enumerate(countries)}
    parts = {
        "ids": ids,
        "labels": labels,
        "label": np.array([labels[entry.name] for entry in rows], np.uint32),
        "kind": np.array([KINDS.index(entry.kind) for entry in rows], np.uint8),
        "country": np.array([country_numbers[entry.country] for entry in rows], np.uint16),
        "region": np.array([ids.get(entry.region_id or "", NO_ROW) for entry in rows], np.int32),
        "district": np.array([ids.get(entry.district_id or "", NO_ROW) for entry in rows], np.int32),
        "lat": np.array([round(entry.lat * MICRODEGREES) for entry in rows], np.int32),
        "lon": np.array([round(entry.lon * MICRODEGREES) for entry in rows], np.int32),
        "radius_km": np.array([float(f"{entry.radius_km:.2g}") for entry in rows], np.float32),
        "population": np.array([min(entry.population, 2**33) for entry in rows], np.int64),
    }
    packed.save(path, packed.pack(*FORMAT, {**meta, "countries": countries}, parts | _name_index(rows)))


def _before_possessives(name: str) -> Iterator[str]:
    """A tokenizer parts "St. John's" after "John"."""
    return (key_of(name[: match.start()]) for match in re.finditer(r"['’]s\b", name))


def _name_index(rows: list[Entry]) -> dict[str, Any]:
    senses = defaultdict(list)
    stems = set[str]()
    for row, entry in enumerate(rows):
        spellings: dict[str, tuple[Role, int]] = {}
        for name, role in [(entry.name, Role.OWN), *entry.names.items()]:
            words = fold(name)
            key = "".join(words)
            if key and len(key) <= MAX_KEY_LENGTH and not key.isdigit():
                stems.update(accumulate(words[:-1]))
                stems.update(_before_possessives(name))
                known = spellings.get(key)
                if known is None or role < known[0]:
                    spellings[key] = role, cuts_of(words)
                elif role == known[0]:
                    spellings[key] = role, known[1] | cuts_of(words)
        for key, (role, cuts) in spellings.items():
            prominence = math.log10(max(entry.population, 300)) + entry.fame - ROLE_PENALTY[role]
            senses[key].append((row, role, cuts, max(0, round(prominence * PROMINENCE_STEPS))))

    keys = marisa_trie.Trie([*senses, *stems])
    in_order = [keys.restore_key(number) for number in range(len(keys))]
    ranked = [sorted(senses.get(key, ()), key=lambda sense: -sense[3]) for key in in_order]
    table = np.array([sense for group in ranked for sense in group], np.int64).reshape(-1, 4)
    return {
        "keys": keys,
        "continues": np.array([key in stems for key in in_order], np.uint8),
        "first_sense": packed.offsets_of(map(len, ranked)),
        "sense_row": table[:, 0].astype(np.int32),
        "sense_role": table[:, 1].astype(np.uint8),
        "sense_cuts": table[:, 2].astype(np.uint32),
        "sense_prominence": table[:, 3].astype(np.uint8),
    }
