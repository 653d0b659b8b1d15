"""A pipeline's one gazetteer: the world, with any regions laid over it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_geosocial.gazetteer.place import Place
from spacy_geosocial.gazetteer.store import world

if TYPE_CHECKING:
    from spacy_geosocial.gazetteer.regions.store import Region


class Atlas:
    """The regions can be replaced after the components are made, as loading a saved pipeline does."""

    def __init__(self, paths: Iterable[Path | str] = ()) -> None:
        self.world = world()
        self.lay(paths)

    def __getstate__(self) -> dict[str, Any]:
        return {"world": self.world, "paths": self.paths, "_regions": self.regions, "_derived": {}}

    def lay(self, paths: Iterable[Path | str]) -> None:
        """The files are opened on first use, since a saved pipeline's config names files that may be long gone."""
        self.paths = _distinct(paths)
        self._regions: list[Region] | None = None
        self._derived: dict[Any, Any] = {}

    def lay_now(self, paths: Iterable[Path | str], copies: Mapping[str, Path | bytes | Region] | None = None) -> None:
        """Each from its copy, if it has one. A file that cannot be opened leaves all as it was."""
        names = _distinct(paths)
        regions = [open_region((copies or {}).get(name, name)) for name in names]
        self.lay(names)
        self._regions = regions

    @property
    def regions(self) -> list[Region]:
        if self._regions is None:
            self._regions = list(map(open_region, self.paths))
        return self._regions

    @contextmanager
    def world_alone(self) -> Iterator[None]:
        """For work in the middle of loading a pipeline, when its regions are yet to come."""
        state = dict(vars(self))
        self.lay(())
        try:
            yield
        finally:
            vars(self).update(state)

    def contents(self) -> dict[str, bytes]:
        return {path: region.to_bytes() for path, region in zip(self.paths, self.regions, strict=True)}

    def derived[T](self, make: Callable[[Atlas], T]) -> T:
        """`make(self)`, which the components share until the regions change."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return self._derived[make]

    def forget(self, make: Callable[[Atlas], Any]) -> None:
        self._derived.pop(make, None)

    def get(self, place_id: str, name: str | None = None) -> Place | None:
        """A name tells apart the places of two users' files that gave one id."""
        found = filter(None, [self.world.get(place_id), *(region.get(place_id) for region in self.regions)])
        return next((place for place in found if name in (None, place.name)), None)

    @property
    def region_names(self) -> list[str]:
        """Less their folders, which tell of their maker."""
        return [Path(path).name for path in self.paths]

    @property
    def about(self) -> list[dict[str, Any]]:
        return [self.world.about, *(region.about for region in self.regions)]


def _distinct(paths: Iterable[Path | str]) -> list[str]:
    return list(dict.fromkeys(map(str, paths)))


def open_region(source: Path | str | bytes | Region) -> Region:
    # Imported late: a pipeline with no region has no need of shapely.
    from spacy_geosocial.gazetteer.regions.store import Region

    return source if isinstance(source, Region) else Region(source)


def atlas_of(nlp: Any) -> Atlas:
    """It is kept on the pipeline, which is all that spaCy hands to every factory."""
    if "_geosocial_atlas" not in vars(nlp):
        nlp._geosocial_atlas = Atlas()
    return nlp._geosocial_atlas
