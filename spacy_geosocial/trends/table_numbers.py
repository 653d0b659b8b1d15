"""Numbers as spreadsheets and statistical offices write them."""

import math
import re
from collections.abc import Iterable

MISSING = frozenset(["", *"na n/a #n/a n.a. nan <na> nat null none nil missing x - -- – — . .. ... : * ?".split()])
_ORNAMENTS = re.compile(r"""[\s%$€£¥'’"=]""")
_PLAIN_SIGNS = str.maketrans("０１２３４５６７８９．，－−–", "0123456789.,---")
_NUMBER = {
    point: re.compile(
        rf"[+-]?(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{point}]\d*)?(?:e[+-]?\d+)?"
    )
    for point, group in (".,", ",.")
}


def _bare(cell: str) -> str:
    text = _ORNAMENTS.sub("", cell).translate(_PLAIN_SIGNS).lower()
    if text.endswith("-"):  # as ledgers write it
        return f"-{text[:-1]}"
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def number_in(cell: str, decimal: str) -> float | None:
    """NaN for a mark that a value is missing, and None for what is no number."""
    if cell.lower() in MISSING:
        return math.nan
    if not _NUMBER[decimal].fullmatch(text := _bare(cell)):
        return None
    try:
        number = float(text.replace(",", "") if decimal == "." else text.replace(".", "").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def decimal_shown(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that can be read in one way only, as 1,234 cannot."""
    for cell in cells:
        if "," in cell or "." in cell:
            readings = [mark for mark in ".," if number_in(cell, mark) is not None]
            if len(readings) == 1:
                return readings[0]
    return None
