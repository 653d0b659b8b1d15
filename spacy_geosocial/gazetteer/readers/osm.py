"""OpenStreetMap extracts."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import osmium
from osmium.filter import IdFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import Address, Feature, Point
from spacy_geosocial.gazetteer.readers.osm_tags import WANTED_KEYS, is_place, osm_features

_AREA_TYPES = (("type", "multipolygon"), ("type", "boundary"), ("type", "site"))


def read_osm(path: Path, osmium_format: str) -> Iterator[Feature | Address]:
    try:
        # osmium would fetch a name that begins like a URL, and take "-" for standard input.
        yield from _Extract(osmium.io.File(str(path.resolve()), osmium_format))
    except (RuntimeError, UnicodeDecodeError, osmium.InvalidLocationError) as error:
        raise GeosocialError(f"{path} is a damaged OpenStreetMap file ({error}): download it again") from error


class _Extract:
    """Each sort of object has a pass of its own, since Overpass and editors write them in any order."""

    def __init__(self, file: osmium.io.File) -> None:
        self._file = file
        self._locations = osmium.index.create_map("flex_mem")

    def __iter__(self) -> Iterator[Feature | Address]:
        indexer = osmium.NodeLocationsForWays(self._locations)
        indexer.ignore_errors()
        # The indexer sorts itself when it meets a way.
        osmium.apply(self._file, osmium.filter.EntityFilter(NODE), indexer)
        osmium.apply(self._file, osmium.filter.EntityFilter(WAY), indexer)
        for node in self._read(NODE, KeyFilter(*WANTED_KEYS)):
            if node.location.valid():
                yield from osm_features("node", node.id, dict(node.tags), [(node.lon, node.lat)])
        for way in self._read(WAY, KeyFilter(*WANTED_KEYS)):
            tags = dict(way.tags)
            for run in self._runs(way):
                yield from osm_features("way", way.id, tags, run)
        yield from self._areas()

    def _read(self, sort: Any, only: Any) -> Iterator[Any]:
        objects: Any = osmium.FileProcessor(self._file, sort).with_filter(only)
        return (found for found in objects if found.visible)

    def _runs(self, way: Any) -> list[list[Point]]:
        """A way that leaves the extract and comes back is not drawn across the gap."""
        runs: list[list[Point]] = [[]]
        for node in way.nodes:
            try:
                location = self._locations.get(node.ref) if node.ref >= 0 else self._drawn[node.ref]
            except KeyError:
                location = node.location  # Overpass's "out geom" puts it in the way
            if location.valid():
                runs[-1].append((location.lon, location.lat))
            elif runs[-1]:
                runs.append([])
        return runs

    @cached_property
    def _drawn(self) -> dict[int, osmium.osm.Location]:
        """The nodes that were drawn in an editor. Their ids are negative, which osmium does not index."""
        nodes: Any = osmium.FileProcessor(self._file, NODE)
        return {node.id: osmium.osm.Location(node.lon, node.lat) for node in nodes if node.id < 0}

    def _areas(self) -> Iterator[Feature | Address]:
        areas = [
            (relation.id, tags, [member.ref for member in relation.members if member.type == "w" and member.ref > 0])
            for relation in self._read(RELATION, TagFilter(*_AREA_TYPES))
            if (is_place(tags := dict(relation.tags)) and "name" in tags) or "addr:housenumber" in tags
        ]
        if not areas:
            return
        wanted = IdFilter(way for _, _, ways in areas for way in ways)
        courses = {way.id: [point for run in self._runs(way) for point in run] for way in self._read(WAY, wanted)}
        for number, tags, ways in areas:
            # The middle of a stretch of a town's border is not in the town.
            if all(map(courses.get, ways)) or not ("place" in tags or "admin_level" in tags):
                yield from osm_features("relation", number, tags, [p for way in ways for p in courses.get(way, ())])
