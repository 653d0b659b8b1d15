"""House numbers, by a hash of the street's name and the number. There are many more of them than of places."""

import re
from array import array
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer.names import fold
from spacy_geosocial.gazetteer.readers.features import Address
from spacy_geosocial.gazetteer.regions.wording import Words, key_of_words
from spacy_geosocial.gazetteer.store import MICRODEGREES
from spacy_geosocial.packed import Packed

LONGEST_RANGE = 12


def _hash(street: Words, number: str) -> int:
    """ "12 A" is 12a, and "215 10" is 215-10; but "2/1" is not 21."""
    plain = re.sub(r"(?<=\d) (?=[a-z])", "", " ".join(fold(number)))
    return int.from_bytes(blake2b(f"{plain}|{key_of_words(street)}".encode(), digest_size=8).digest())


def _numbers_in(written: str) -> Iterator[str]:
    """A house at "1-5" has 1, 3 and 5. One at "215-10" is in Queens, where people also type 21510."""
    yield written
    if pair := re.fullmatch(r"\s*(\d{1,5})\s*[-–]\s*(\d{1,5})\s*", written):
        first, last = map(int, pair.groups())
        if 0 < last - first <= LONGEST_RANGE:
            yield from map(str, {*range(first, last, 2), last})
        elif len(pair[1]) > 1 and len(pair[2]) == 2:
            yield pair[1] + pair[2]


class AddressList:
    def __init__(self) -> None:
        self._hashes, self._points = array("Q"), array("i")
        self.count = 0
        self._labels, self._starts = bytearray(), array("Q", [0])

    def add(self, address: Address, street: Words) -> None:
        for number in _numbers_in(address.number):
            self._hashes.append(_hash(street, number))
            self._points.extend(round(degrees * MICRODEGREES) for degrees in address.point)
            self._labels += f"{address.id}\t{address.number.strip()}".encode()
            self._starts.append(len(self._labels))
        self.count += 1

    def parts(self) -> dict[str, Any]:
        order = np.argsort(self._hashes, kind="stable")
        return {
            "address_hashes": np.array(self._hashes, np.uint64)[order],
            "address_order": order.astype(np.uint32),
            "address_points": np.array(self._points, np.int32).reshape(-1, 2),
            "address_labels": np.array(self._labels, np.uint8),
            "address_starts": np.array(self._starts, np.uint32),
        }


def addresses_in(file: Packed, street: Words, number: str) -> Iterator[Address]:
    """In any town."""
    hashes, wanted = file.array("address_hashes"), np.uint64(_hash(street, number))
    for row in file.array("address_order")[hashes.searchsorted(wanted) : hashes.searchsorted(wanted, "right")]:
        start, end = file.array("address_starts")[row : row + 2]
        place_id, _, written = file.array("address_labels")[start:end].tobytes().decode().partition("\t")
        lon, lat = (file.array("address_points")[row] / MICRODEGREES).tolist()
        yield Address(place_id, key_of_words(street), written, (lon, lat))
