"""What an .xlsx file shows and does not store: the zeros that a format such as 00000 puts before a number."""

import re
from typing import IO
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile, is_zipfile

_ZEROS = re.compile("0{2,30}")
_CELL = re.compile(r"([A-Z]{1,3})(\d+)")


def padded_cells(file: IO[bytes], title: str) -> dict[int, list[tuple[int, int]]]:
    """For a row's number, the column (from 0) and the width of each such cell. calamine gives no formats."""
    if not is_zipfile(file) or "xl/styles.xml" not in (archive := ZipFile(file)).namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {it.get("numFmtId"): it.get("formatCode", "") for it in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    if not (widths := {str(number): len(code) for number, code in enumerate(used) if _ZEROS.fullmatch(code)}):
        return {}
    rows: dict[int, list[tuple[int, int]]] = {}
    for _, element in iterparse(archive.open(_path_of(archive, title))):
        if (width := widths.get(element.get("s", ""))) and (cell := _CELL.fullmatch(element.get("r", ""))):
            column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(cell[1]))) - 1
            rows.setdefault(int(cell[2]), []).append((column, width))
        element.clear()
    return rows


def _path_of(archive: ZipFile, title: str) -> str:
    sheets = {it.get("name"): it for it in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")}
    (link,) = (value for name, value in sheets[title].items() if name.endswith("}id"))
    targets = {it.get("Id"): it.get("Target", "") for it in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    return targets[link][1:] if targets[link].startswith("/") else f"xl/{targets[link]}"
