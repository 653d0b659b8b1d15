"""The posts and places that the page shows, as compact plain data."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.places.distances import describe_move, offset_of
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report.masking import contact_details

WIDEST_DOT_KM = 50
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}  # Twitter's exports escape these three


class Content:
    def __init__(self, contacts: bool) -> None:
        self._contacts = contacts
        self.posts: list[dict[str, Any]] = []
        self.places: dict[str, Place] = {}
        self.post_counts = Counter[str]()
        self.sure_counts = Counter[str]()

    def add(self, record: Annotated) -> None:
        mentions = list(map(_with_own_spot, record["analysis"]["places"]))
        placed = [mention for mention in mentions if mention["place"]]
        for mention in placed:
            if mention["place"]["id"] not in self.places:
                self.places[mention["place"]["id"]] = Place(**mention["place"])
        self.post_counts.update({mention["place"]["id"] for mention in placed})
        self.sure_counts.update({mention["place"]["id"] for mention in placed if _is_sure(mention)})
        time = record["time"] and int(datetime.fromisoformat(record["time"]).timestamp())
        self.posts.append({"time": time, "parts": list(self._parts(record["text"], mentions))})

    def _parts(self, text: str, mentions: list[dict[str, Any]]) -> Iterator[Any]:
        """Plain text as strings, and each mention as its text, its place's id and the doubt about it."""
        # Coordinates look like a phone number.
        points = [(m["start"], m["end"]) for m in mentions if m["place"] and m["place"]["id"].startswith("geo:")]
        typed = {index for extent in points for index in range(*extent)}
        masks = [] if self._contacts else [mask for mask in contact_details(text) if not typed >= set(range(*mask[:2]))]
        edits: list[tuple[int, int, Any]] = list(masks)
        masked = {index for start, end, _ in masks for index in range(start, end)}
        for mention in mentions:
            place_id = mention["place"] and mention["place"]["id"]
            start, end = mention["start"], mention["end"]
            hidden = not masked.isdisjoint(range(start, end))
            shown = "" if hidden else _unescaped(mention["text"])
            edits.append((start, start if hidden else end, [shown, place_id, _doubt(mention)]))
        position = 0
        for start, end, part in sorted(edits, key=lambda edit: edit[:2]):
            if start > position:
                yield _unescaped(text[position:start])
            yield part
            position = max(position, end)
        if position < len(text):
            yield _unescaped(text[position:])


def _with_own_spot(mention: dict[str, Any]) -> dict[str, Any]:
    """ "50 km south of Lima" is a spot of its own on the map, and no mention of Lima."""
    place = mention["place"]
    move = place and place["approximate"] and describe_move(world(), Place(**place))
    if not move:
        return mention
    kind = "poi" if place["radius_km"] < WIDEST_DOT_KM else "district"
    spot = {"id": f"{place['id']} {place['lat']} {place['lon']}", "name": f"{move} {place['name']}", "kind": kind}
    return mention | {"place": place | spot, "moved": True}


def _is_sure(mention: dict[str, Any]) -> bool:
    return mention["confidence"] >= SURE and "moved" not in mention


def _doubt(mention: dict[str, Any]) -> str | None:
    if not mention["place"]:
        return "unplaced"
    if mention["place"]["approximate"]:
        return "moved" if "moved" in mention else "around" if offset_of(mention.get("relation")) else "approximate"
    return None if mention["confidence"] >= SURE else "uncertain"


def _unescaped(text: str) -> str:
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    return text
