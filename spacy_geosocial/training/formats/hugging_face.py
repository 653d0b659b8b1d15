"""A Hugging Face dataset: a name on the Hub, a folder or a Parquet file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import needing_extra
from spacy_geosocial.training.formats.marked import Dropped, Marked, Options, fault
from spacy_geosocial.training.formats.records import TAG_COLUMNS, post_of

SAVED_FILES = ("state.json", "dataset_dict.json")  # `save_to_disk` writes one of them


def read(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    dataset = _split(_load(path, options.subset), path, options.split)
    # Only a column of `ClassLabel`s knows what its numbers mean.
    kinds = (getattr(dataset.features.get(name), "feature", None) for name in TAG_COLUMNS)
    names = options.tags or next(filter(None, (getattr(kind, "names", None) for kind in kinds)), ())
    for number, row in enumerate(dataset, 1):
        yield post_of(row, f"{path}, row {number}", names)


def _load(path: Path, subset: str | None) -> Any:
    with needing_extra("train", "a dataset"):
        import datasets
    try:
        if path.is_file():
            from pyarrow import parquet

            # `load_dataset` would leave a copy in its cache, and report the file's format to the Hub.
            return datasets.Dataset(parquet.read_table(path))
        if any((path / name).exists() for name in SAVED_FILES):
            return datasets.load_from_disk(str(path))
        return datasets.load_dataset(path.as_posix(), subset)
    except Exception as error:  # the library, Arrow and the Hub's client each have errors of their own
        raise fault(str(path), f"it cannot be read as a dataset ({' '.join(str(error).split())[:300]})") from error


def _split(loaded: Any, path: Path, name: str | None) -> Any:
    if not isinstance(loaded, dict):
        return loaded
    if name is None and len(loaded) == 1:
        return next(iter(loaded.values()))
    if name not in loaded:
        raise fault(str(path), f"choose one of its splits with --split: {', '.join(loaded)}")
    return loaded[name]
