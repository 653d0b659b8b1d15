"""The posts and places that the page shows, as compact plain data."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.places.distances import describe_move, offset_of
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report.masking import contact_details

WIDEST_DOT_KM = 50
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}  # Twitter's exports escape these three


class Content:
    def __init__(self, contacts: bool, atlas: Atlas) -> None:
        self._atlas = atlas
        self._contacts = contacts
        self.posts: list[dict[str, Any]] = []
        self.places: dict[str, Place] = {}
        self.local = set[str]()  # the places that are a region's
        self.post_counts = Counter[str]()
        self.sure_counts = Counter[str]()

    def add(self, record: Annotated) -> None:
        mentions = self._with_own_spots(record["analysis"]["places"])
        placed = [mention for mention in mentions if mention["place"]]
        for mention in placed:
            if mention["place"]["id"] not in self.places:
                self.places[mention["place"]["id"]] = Place(**mention["place"])
        self.post_counts.update({mention["place"]["id"] for mention in placed})
        self.sure_counts.update({mention["place"]["id"] for mention in placed if _is_sure(mention)})
        time = record["time"] and int(datetime.fromisoformat(record["time"]).timestamp())
        self.posts.append({"time": time, "parts": list(self._parts(record["text"], mentions))})

    def _with_own_spots(self, mentions: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """ "50 km south of Lima" is a spot of its own on the map, and no mention of Lima. So is a crossing."""
        spots, names_at = [], defaultdict(set)
        for place in (mention["place"] for mention in mentions if mention["place"]):
            if place["kind"] == "street":
                names_at[place["lat"], place["lon"]].add(place["name"])
        for mention in mentions:
            if place := mention["place"]:
                is_local = self._atlas.world.row_of(place["id"]) is None and not place["id"].startswith("geo:")
                mention = _with_own_spot(
                    mention, self._atlas.get(place["id"], place["name"]), names_at[place["lat"], place["lon"]]
                )
                if (known := self.places.get(place["id"])) and is_local and known.name != place["name"]:
                    mention = mention | {
                        "place": mention["place"] | {"id": f"{mention['place']['id']} {place['name']}"}
                    }
                self.local.update([mention["place"]["id"]] * is_local)
            spots.append(mention)
        return spots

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


def _with_own_spot(mention: dict[str, Any], anchor: Place | None, streets_there: set[str]) -> dict[str, Any]:
    place = mention["place"]
    if anchor is None or (anchor.lat, anchor.lon) == (place["lat"], place["lon"]):
        return mention
    if anchor.kind == "street":
        name = " & ".join(sorted(streets_there)) if len(streets_there) > 1 else f"{place['name']} (a stretch)"
        return mention | {"place": place | {"id": f"{name} {place['lat']} {place['lon']}", "name": name}}
    move = describe_move(anchor, Place(**place))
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
