"""A corpus's files and their lines, with errors that name them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.formats.lines import as_text, numbered_lines, open_file
from spacy_geosocial.posts.inputs import is_hidden


def files_in(folder: Path) -> list[Path]:
    paths = (path for path in folder.rglob("*") if not any(map(is_hidden, path.relative_to(folder).parts)))
    return sorted(path for path in paths if path.is_file())


def with_ending(path: Path, ending: str) -> Path:
    """In the letter case of a file that exists, if one does."""
    spellings = [path.with_suffix(spelling) for spelling in (ending, ending.upper(), ending.title())]
    return next(filter(Path.exists, spellings), spellings[0])


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with open_file(path) as file:
            yield file
    except GeosocialError as error:
        raise GeosocialError(f"{path}: {error}") from error


def lines_of(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Each with its line break."""
    with opened(path) as file, as_text(file, encoding) as text:
        yield from numbered_lines(text)
