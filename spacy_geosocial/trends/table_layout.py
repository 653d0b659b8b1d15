"""Finding the header and the delimiter of a table whose columns may have any names."""

import re
from collections import Counter
from collections.abc import Collection

from spacy_geosocial.posts.columns import plain_name
from spacy_geosocial.posts.formats.tables import ONE_COLUMN, Split, splits_of

_BY_PRECEDENCE = "\t;|,"  # a comma may also be a decimal mark
_VALUE = re.compile(
    r"""["'=(\s$€£+−-]*[.,]?\d[\d\s.,:/%$€£)'"’+−-]*(?:[TWMQe][\d:.+-]+)?\s?(?:Z|UTC|[AP]M)?"""
    r"|(?:\w+,? )?(?:\d\d?\w{0,2}[ .-]+)?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[ .-]+\d.*",
    re.IGNORECASE,
)


def find_layout(lines: list[str], known: Collection[str] = ()) -> Split:
    """The header among a file's first lines. Where there is none, it is made up, and has the position of row 1."""
    splits = list(splits_of(lines))
    delimiter = _delimiter(splits)
    rows = [split for split in splits if split.delimiter == delimiter and any(split.cells)]
    if not rows:
        return Split(0, ["column 1"], delimiter)
    names = set(map(plain_name, known))
    if named := next((row for row in rows if len(names.intersection(map(plain_name, row.cells))) > 1), None):
        return named
    width = max(len(row.cells) for row in rows)
    values = [sum(len(cell) < 50 and bool(_VALUE.fullmatch(cell)) for cell in row.cells) for row in rows]
    filled = [sum(map(bool, row.cells)) for row in rows]
    usual = Counter(count for count, held in zip(filled, values, strict=True) if held).most_common(1)
    least = min(2, usual[0][0]) if usual else 1

    def may_be_header(at: int) -> bool:
        cells = rows[at].cells
        is_index = len(cells) == 2 and not cells[0]  # as pandas saves a series
        has_names = not values[at] or (
            filled[at] > 2 * values[at] and values[at] < max(values[at + 1 :], default=0) / 2
        )
        return is_index or (has_names and filled[at] >= least)

    # Titles are narrower than the header, or have no values right under them. Notes have none below at all.
    last_value = max((at for at, held in enumerate(values) if held > 1), default=len(rows))
    if headers := [at for at in range(min(last_value + 1, len(rows))) if may_be_header(at)]:
        return rows[max(headers, key=lambda at: (filled[at] - values[at], any(values[at + 1 : at + 2]), -at))]
    first = next((row for row, held in zip(rows, values, strict=True) if held), rows[0])
    return Split(first.position, [f"column {number + 1}" for number in range(width)], delimiter)


def _delimiter(splits: list[Split]) -> str:
    """The one that gives the most lines the same width."""

    def agreeing(delimiter: str) -> int:
        widths = Counter(len(split.cells) for split in splits if split.delimiter == delimiter and len(split.cells) > 1)
        return max(widths.values(), default=0)

    most = max(map(agreeing, _BY_PRECEDENCE))
    return next((mark for mark in _BY_PRECEDENCE if most and agreeing(mark) >= 0.75 * most), ONE_COLUMN)
