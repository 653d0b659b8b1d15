"""What a user says a name or a post is, which outweighs the models in every later run."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.area import named_place, parse_point
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.places.coordinates import place_at
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.run.corrections.lines import HIDDEN, Line, fingerprint, hidden, read_lines
from spacy_geosocial.run.corrections.names import Names
from spacy_geosocial.situation.classes import CLASSES

POINT_RADIUS_KM = 0.1
_NO_PLACE = ("noplace", "notaplace", "none", "nowhere")
_OWN_CLASS = "own class "
_CLASS_OF_KEY = {key_of(spelling): name for name, title in CLASSES.items() for spelling in (name, title)}


class Corrections:
    """Of two lines about one thing, the later holds."""

    def __init__(self, lines: Iterable[Line], atlas: Atlas) -> None:
        self.lines = list(lines)
        meanings: dict[str, Place | None] = {}
        self._classes: dict[str, dict[str, tuple[int, str]]] = {"post": {}, "text": {}}
        for line in self.lines:
            try:
                if not line.key:
                    raise GeosocialError("nothing is named before the '='")
                if line.kind == "name":
                    meanings[line.key] = _place(line, atlas)
                else:
                    self._classes[line.kind][line.key] = line.number, _class(line.value)
            except GeosocialError as error:
                raise GeosocialError(f"line {line.number}: {error}") from error
        self._names = Names(meanings) if meanings else None

    @classmethod
    def read(cls, path: Path | str, atlas: Atlas | None = None) -> Corrections:
        """`atlas` is the pipeline's gazetteer, in which the places are looked up."""
        try:
            return cls(read_lines(Path(path)), atlas or Atlas())
        except GeosocialError as error:
            raise GeosocialError(f"{path}: {error}") from error

    def apply(self, record: Annotated) -> Annotated:
        """The record that is given is left as it is."""
        analysis, changes = record["analysis"], dict[str, Any]()
        if self._names and "places" in analysis:
            changes = self._names.corrected(record["text"], analysis)
        if label := self._class_of(record):
            names = analysis["classes"]["scores"] if "classes" in analysis else CLASSES
            scores = dict.fromkeys(names, 0.0) | {label: 1.0}
            changes["classes"] = {"label": label, "scores": scores, "corrected": True}
        return record | {"analysis": analysis | changes} if changes else record

    def _class_of(self, record: Annotated) -> str | None:
        by_id, by_text = self._classes["post"], self._classes["text"]
        found = [by_id.get(record["id"]), by_id.get(hidden(record["id"]))] if by_id else []
        found += [by_text.get(fingerprint(record))] if by_text else []
        return max(filter(None, found), default=(0, None))[1]


def _place(line: Line, atlas: Atlas) -> Place | None:
    if key_of(line.value) in _NO_PLACE:
        return None
    if place := atlas.get(line.value):
        return place
    if re.fullmatch(r"(?:geo:)?[\W\d]+", line.value):
        point = place_at(atlas.world, *parse_point(line.value.removeprefix("geo:")), POINT_RADIUS_KM)
        return point if line.subject.startswith(HIDDEN) else point._replace(name=line.subject)
    if re.match(r"\w+:\S", line.value):
        raise GeosocialError(f"no place has the id {line.value!r}: give its region with --gazetteer")
    local = [place for region in atlas.regions for place in region.find(line.value)]
    if len(local) > 1:
        choices = " or ".join(f"{place.id} (at {place.lat:.4f}, {place.lon:.4f})" for place in local[:5])
        raise GeosocialError(f"{line.value!r} names several places: give {choices}")
    return local[0] if local else named_place(atlas.world, line.value)


def _class(value: str) -> str:
    if value.startswith(_OWN_CLASS):
        return value.removeprefix(_OWN_CLASS)
    if key_of(value) not in _CLASS_OF_KEY:
        raise GeosocialError(f"{value!r} is no class: give one of {', '.join(CLASSES)}, or '{_OWN_CLASS}NAME'")
    return _CLASS_OF_KEY[key_of(value)]
