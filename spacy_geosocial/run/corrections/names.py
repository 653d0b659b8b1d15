"""Giving a post's names the places that a user says they mean."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import regex

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.area import Area, Standing, parse_area
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.place import size_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.distances import displaced, offset_of
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.run.corrections.lines import HIDDEN, hidden

Mention = dict[str, Any]

_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+(?:['’]\p{L}+)?")
_NOT_PROSE = regex.compile(r"\S*[@/]\S*")
_IN_AREA = {Standing.INSIDE: "inside", Standing.AROUND: "ambiguous"}
_AREAS = Memo[str | None, Area | None](lambda text: parse_area(world(), text), 100)


class Meaning(NamedTuple):
    place: Place | None


class Names:
    def __init__(self, meanings: Mapping[str, Place | None]) -> None:
        self._meanings = {key: Meaning(place) for key, place in meanings.items()}
        self._has_hidden = any(key.startswith(HIDDEN) for key in meanings)
        self._starts = {key[:end] for key, place in meanings.items() if place for end in range(1, len(key) + 1)}

    def corrected(self, text: str, analysis: dict[str, Any]) -> dict[str, Any]:
        """The sections that change."""
        before = analysis["places"]
        missed = list(self._missed(text, before))
        if not missed and not any(self._meaning(mention["text"]) for mention in before):
            return {}
        # While the list changes, a container is the mention itself and not its position.
        mentions = [m | {"container": m["container"] is not None and before[m["container"]]} for m in before]
        mentions = [m for m in mentions if not any(_covers(new, m) for new in missed)] + missed
        moves: dict[str, Place | None] = {}
        kept = [m for m in sorted(mentions, key=lambda m: m["start"]) if self._settle(m, moves, analysis.get("area"))]
        numbers = {mention["start"]: number for number, mention in enumerate(kept)}
        for mention in kept:
            mention["container"] = numbers.get(mention["container"]["start"]) if mention["container"] else None
            # "Elm St in Springfield" goes where Springfield goes.
            place = mention["place"]
            if place and place["approximate"] and place["id"] in moves and not mention.get("corrected"):
                moved = moves[place["id"]]
                _put(mention, moved and moved._replace(approximate=True), analysis.get("area"))
        return {"places": kept, "focus": _focus(analysis.get("focus"), moves, kept)}

    def _meaning(self, name: str) -> Meaning | None:
        key = key_of(name)
        return self._meanings.get(key) or (self._meanings.get(hidden(key)) if self._has_hidden else None)

    def _settle(self, mention: Mention, moves: dict[str, Place | None], area: str | None) -> bool:
        """Whether it is still a mention."""
        meaning = self._meaning(mention["text"])
        if meaning is None or (meaning.place and _is_said_to_be_elsewhere(mention, meaning.place)):
            return True
        old = mention["place"]
        if old and (not old["approximate"] or offset_of(mention["relation"])):
            moves[old["id"]] = meaning.place
        _put(mention, meaning.place, area)
        mention.update(confidence=1.0, alternatives=[], corrected=True)
        return meaning.place is not None

    def _missed(self, text: str, mentions: list[Mention]) -> Iterator[Mention]:
        """Names that the recogniser did not mark. One word alone needs a capital: "orange" is a fruit."""
        words = list(_WORD.finditer(_NOT_PROSE.sub(lambda match: "\0" * len(match[0]), text))) if self._starts else []
        keys, position = [key_of(word[0]) for word in words], 0
        for first, word in enumerate(words):
            key, end = "", 0
            for last in range(first, len(words)):
                if (key := key + keys[last]) not in self._starts:
                    break
                if key in self._meanings and self._meanings[key].place and (last > first or not word[0].islower()):
                    end = words[last].end()
            if not end or word.start() < position:
                continue
            new: Mention = {"text": text[word.start() : end], "start": word.start(), "end": end}
            overlapped = [m for m in mentions if m["start"] < end and word.start() < m["end"]]
            if all(_covers(new, mention) and mention["text"] != new["text"] for mention in overlapped):
                position = end
                yield new | {"score": 1.0} | dict.fromkeys(("relation", "container", "in_area", "place"))


def _covers(outer: Mention, inner: Mention) -> bool:
    return bool(outer["start"] <= inner["start"] and inner["end"] <= outer["end"])


def _is_said_to_be_elsewhere(mention: Mention, place: Place) -> bool:
    """ "Paris, Texas" stays there, whatever "Paris" means alone."""
    outer = mention["container"] and mention["container"]["place"]
    if not outer or outer["kind"] not in ("region", "country") or mention["container"]["confidence"] < SURE:
        return False
    levels = ("country", "region") if outer["kind"] == "region" else ("country",)
    return any(getattr(place, level) not in (None, outer[level]) for level in levels)


def _put(mention: Mention, place: Place | None, area_text: str | None) -> None:
    if place and (offset := offset_of(mention["relation"])):
        place = displaced(place, offset)
    area = _AREAS[area_text]
    in_area = area and (_IN_AREA.get(area.standing(place), "outside") if place else "ambiguous")
    mention.update(place=place and place._asdict(), in_area=in_area)
    if not place:
        mention["confidence"] = None


def _focus(old: dict[str, Any] | None, moves: dict[str, Place | None], mentions: list[Mention]) -> Any:
    """The place that it was, wherever that went, unless a corrected name is a smaller one."""
    places = [mention["place"] for mention in mentions if mention["place"]]
    moved = old and moves.get(old["id"])
    stayed = [old] if old in places else [place for place in places if moved and place["id"] == moved.id]
    corrected = [mention["place"] for mention in mentions if mention.get("corrected")]
    return min(stayed + corrected if stayed else places, key=lambda place: size_of(Place(**place)), default=None)
