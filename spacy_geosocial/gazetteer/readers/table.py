"""A user's table of places."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.columns import find_place_columns
from spacy_geosocial.gazetteer.readers.features import Feature
from spacy_geosocial.gazetteer.readers.own_places import OwnPlaces
from spacy_geosocial.posts.formats.lines import as_text, first_lines, numbered_lines, open_file
from spacy_geosocial.posts.formats.tables import TableRules, read_table
from spacy_geosocial.posts.records import Bad, listed


def read_csv(path: Path, encoding: str | None = None) -> Iterator[Feature]:
    places = OwnPlaces(path.stem, "line")
    with open_file(path) as file, as_text(file, encoding) as text:
        lines = numbered_lines(text)
        rules = TableRules(_count_known, _no_header, _have_points)
        for position, row in enumerate(read_table(first_lines(lines), lines, rules)):
            if isinstance(row, Bad):
                raise GeosocialError(f"line {row.line}: {row.cause}: check its quotation marks and separators")
            # Humanitarian tables have a row of HXL tags under the header.
            if position or not any(cell.startswith("#geo") for cell in row.fields.values()):
                yield from places.features(row.line, row.fields)
    places.check_ids()


def _count_known(cells: list[str], _: str) -> int:
    columns = find_place_columns(filter(None, cells))
    has_point = (columns.lat and columns.lon) or columns.shape
    return len(list(filter(None, columns))) if columns.name and has_point else 0


def _no_header(cells: list[str]) -> GeosocialError:
    lacking = "latitude and longitude columns" if find_place_columns(cells).name else "name column"
    return GeosocialError(f"no {lacking} among {listed(cells)}: head the columns name, latitude and longitude")


def _have_points(rows: list[list[str]], _: str) -> bool:
    return all(re.search(r"\d[.,]\d\d+\D+\d+[.,]\d\d", " ".join(row)) for row in rows)
