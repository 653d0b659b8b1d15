"""Lines of a table that are not one row each: a further file's header, and the parts of a text with unquoted breaks."""

import re
from collections.abc import Callable, Iterable, Iterator

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import ID_NAMES, TEXT_NAMES, TIME_NAMES, plain_name
from spacy_geosocial.posts.records import Bad

_MOST_LINES = 200  # of one text
_WORDS = re.compile(r"\s*[^\d\s]+ +[^\d\s]\D*")
_NUMBER_OR_DATE = re.compile(r"""['="]*\d[\d\W_TZE]*(?:[AP]M|UTC)?""")


class Header:
    def __init__(self, cells: list[str], text_at: int | None = None) -> None:
        self.names, self.text_at = distinct(cells), text_at
        self.starts_with_number = plain_name(cells[0]) in ("", *ID_NAMES, *TIME_NAMES)
        self._lowered = {cell.lower() for cell in cells if cell}
        self._signs = {mark + name for name in (*self._lowered, *TEXT_NAMES) for mark in ("", "\ufeff")}

    def successor(self, cells: list[str], count_known: Callable[[list[str], str], int]) -> list[str] | None:
        """The cells as names, if they are a header too. Files joined end to end may each have their own columns."""
        if not cells or cells[0].isdigit() or self._signs.isdisjoint(map(str.lower, map(str.strip, cells))):
            return None
        names = [cell.strip('\ufeff" \t') for cell in cells]
        filled = [name.lower() for name in names if name]
        shared = len(self._lowered.intersection(filled))
        if shared > len(filled) / 2 and shared >= min(2, len(self._lowered)):
            return names
        has_values = any(name[0].isdigit() for name in filled)
        return names if not has_values and count_known(names, "") >= max(2, len(filled) * 0.7) else None


Row = tuple[int, list[str] | None, str, Header]  # its first line, its cells, its text, and the header above it


def distinct(header: list[str]) -> list[str]:
    """So that no cell is lost under a name that is blank or used twice."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)


def rejoined(rows: Iterable[Row], live: bool) -> Iterator[Row | Bad]:
    """A row that ends in an unquoted text waits for the next. In live input, only one that lacks cells does."""
    held: list[Row] = []
    first: list[str] = []
    try:
        for row in rows:
            _, cells, raw, header = row
            if held:
                is_last = header is not held[0][3]
                if cells is not None and not is_last and len(held) < _MOST_LINES and _continues(first, cells, header):
                    held.append(row)
                    if len(cells) > 1 and len(first) < len(header.names):  # it has its other cells now
                        yield from _as_one(held, is_last)
                        held = []
                    continue
                yield from _as_one(held, is_last)
                held = []
            if cells and len(cells) - 1 == header.text_at and _may_go_on(cells, raw, header, live):
                held, first = [row], cells
            else:
                yield row
    except GeosocialError:
        yield from _as_one(held, is_last=True)
        raise
    yield from _as_one(held, is_last=True)


def _may_go_on(cells: list[str], raw: str, header: Header, live: bool) -> bool:
    is_unquoted = raw.rstrip("\r\n").endswith(cells[-1])
    return is_unquoted and (len(cells) < len(header.names) or not (live or len(cells) == 1))


def _continues(first: list[str], cells: list[str], header: Header) -> bool:
    fits = len(cells) == 1 or len(first) + len(cells) - 1 == len(header.names)
    if not (cells and _is_numbered(first)):
        return fits or not cells
    # Words with commas in them may fill a row too, but its first cell is then no id or date.
    return not _is_numbered(cells) and (fits or (header.starts_with_number and bool(_WORDS.fullmatch(cells[0]))))


def _is_numbered(cells: list[str]) -> bool:
    return cells[0].isdigit() or bool(_NUMBER_OR_DATE.fullmatch(cells[0].strip()))


def _as_one(parts: list[Row], is_last: bool) -> Iterable[Row | Bad]:
    """What stands under a table's last whole row may be a note, so it is not joined to it."""
    while len(parts) > 1 and not any(map(str.strip, parts[-1][1] or ())):
        parts.pop()
    if len(parts) < 2:
        return parts
    (number, _, _, header), raw = parts[0], "".join(part[2] for part in parts)
    first, *middle, last = (part[1] or [""] for part in parts)
    width = len(first) + sum(len(cells) - 1 for cells in (*middle, last))
    if width < len(header.names) or (is_last and len(first) == len(header.names)):
        return parts
    if width > len(header.names) or not (_is_numbered(first) or len(last) == 1):
        return [Bad(number, "its text seems to have a line break outside quotes", raw)]
    text = "\n".join([first[-1], *(cells[0] for cells in (*middle, last))])
    return [(number, [*first[:-1], text, *last[1:]], raw, header)]
