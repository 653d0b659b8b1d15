"""Label maps, which say which of a corpus's labels mark a place."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import comma_separated
from spacy_geosocial.packed import BUNDLED
from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.posts.records import listed
from spacy_geosocial.training.formats.marked import Dropped, Mark, Marked, fault, quoted
from spacy_geosocial.training.formats.text_files import lines_of

DEFAULT_MAP = "places"
KEEP_ALL = "all"


def bundled_maps() -> dict[str, list[str]]:
    return tomllib.loads((BUNDLED / "labels.toml").read_text(encoding="utf-8"))


def place_labels(name: str) -> set[str]:
    """Of a bundled map, a TOML file with a list called `places`, or labels with commas between them."""
    maps = bundled_maps()

    def expanded(labels: Iterable[str]) -> Iterator[str]:
        for label in labels:
            if label.startswith("@") and label[1:] not in maps:
                raise GeosocialError(f"there is no label map {label[1:]!r}; choose from {', '.join(maps)}")
            yield from expanded(maps[label[1:]]) if label.startswith("@") else [_key(label)]

    return set(
        expanded(_own_map(Path(name)) if name.lower().endswith(".toml") else maps.get(name) or comma_separated(name))
    )


def _own_map(path: Path) -> list[str]:
    try:
        labels = tomllib.loads("".join(line for _, line in lines_of(path, None))).get(DEFAULT_MAP)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise fault(str(path), f"it is not TOML: {error}") from error
    if not (isinstance(labels, list) and all(isinstance(label, str) for label in labels)):
        raise fault(str(path), f'it needs a list of labels, as in {DEFAULT_MAP} = ["ROAD", "RIVER"]')
    return labels


def _key(label: str) -> str:
    return re.sub(r"[\s_:>-]+", "-", label.strip().casefold())


def mapped(posts: Iterable[Marked], name: str, dropped: Dropped) -> Iterator[Marked]:
    """Places are labelled LOC, and other marks are dropped. A map that fits none of a corpus's labels is an error."""
    if name == KEEP_ALL:
        yield from posts
        return
    wanted, others, has_places = place_labels(name), Counter[str](), False
    for post in posts:
        places = []
        for mark in post.marks:
            if _key(mark.label) in wanted:
                places.append(Mark(mark.start, mark.end, LABEL))
            else:
                others[mark.label] += 1
                dropped.add(post, mark, f"the label {quoted(mark.label)} is not in the map")
        has_places |= bool(places)
        yield post._replace(marks=places)
    if others and not has_places:
        found = listed([label for label, _ in others.most_common()])
        raise GeosocialError(
            f"the map {name!r} has none of the labels {found}: name the places' with --labels, or give all"
        )
