"""A user's table of places."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.columns import find_place_columns
from spacy_geosocial.gazetteer.readers.features import Feature
from spacy_geosocial.gazetteer.readers.own_places import OwnPlaces
from spacy_geosocial.posts import records


def read_csv(path: Path, encoding: str | None = None) -> Iterator[Feature]:
    places = OwnPlaces(path.stem, "line")
    with records.open_file(path) as file, records.as_text(file, encoding) as text:
        lines = records.numbered_lines(text)
        rules = records.TableRules(_count_known, _no_header, _have_points)
        for position, row in enumerate(records.read_table(records.first_lines(lines), lines, rules)):
            if isinstance(row, records.Reject):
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
    return GeosocialError(f"no {lacking} among {records.listed(cells)}: head the columns name, latitude and longitude")


def _have_points(rows: list[list[str]], _: str) -> bool:
    return all(re.search(r"\d[.,]\d\d+\D+\d+[.,]\d\d", " ".join(row)) for row in rows)
