"""Finding and resolving the names of the regions that are laid over the world. Nothing here is imported without one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_geosocial.gazetteer.atlas import Atlas

if TYPE_CHECKING:
    from spacy_geosocial.places.local.choice import LocalChooser
    from spacy_geosocial.places.local.finder import LocalFinder


def local_finder(atlas: Atlas) -> LocalFinder | None:
    if not atlas.regions:
        return None
    from spacy_geosocial.places.local.finder import LocalFinder

    return LocalFinder(atlas)


def local_chooser(atlas: Atlas) -> LocalChooser | None:
    if not atlas.regions:
        return None
    from spacy_geosocial.places.local.choice import LocalChooser

    return LocalChooser(atlas)
