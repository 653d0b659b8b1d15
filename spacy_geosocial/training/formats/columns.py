"""CoNLL-2003 and W-NUT: a token on each line with its tag in the last column, and an empty line after each post."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from spacy_geosocial.posts.formats.lines import HEADER_LINES
from spacy_geosocial.training.formats.marked import Dropped, Marked, Options, check_size, disjoint, fault, quoted
from spacy_geosocial.training.formats.text_files import lines_of
from spacy_geosocial.training.formats.tokens import from_words, is_tag, spans_of, tags_of, to_words

_NEW_DOCUMENT = "-DOCSTART-"
_RESERVED = re.compile(_NEW_DOCUMENT)
_COMMENT = re.compile(r"# ?[\w .-]+ = ")  # as in "# sent_id = 4"
_SPACES = re.compile(" +")
# What a spreadsheet calls the word, the post and the tag.
_HEADER = [
    re.compile(names, re.IGNORECASE)
    for names in (
        "tokens?|words?|form|text",
        "(?:sent|post|tweet).*",
        "(?:ner|bio|iob)?[ _-]?(?:tags?|labels?)|ner|bio|iob",
    )
]


class _Layout(NamedTuple):
    separator: str = ""  # none for tabs or spaces
    header_line: int = 0
    named: tuple[int | None, ...] = ()  # the columns of the word, the post and the tag, where a header names them

    def row(self, line: str) -> list[str]:
        cells = self.cells(line)
        return [cells[n] if n is not None and n < len(cells) else "" for n in self.named] or cells

    def cells(self, line: str) -> list[str]:
        if self.separator:
            return [
                cell.strip() for cell in next(csv.reader([line[: csv.field_size_limit()]], delimiter=self.separator))
            ]
        return [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else _SPACES.split(line.lstrip(" "))


def read(path: Path, options: Options, dropped: Dropped, respell: Callable[[str], str] = str) -> Iterator[Marked]:
    # Files that were joined end to end keep their byte-order marks.
    lines = ((number, line.rstrip().removeprefix("\ufeff")) for number, line in lines_of(path, options.encoding))
    head = list(islice(lines, HEADER_LINES))
    layout = _layout(head)
    column = 0 if layout.named else None
    for where, rows in _blocks(path, chain(head[layout.header_line :], lines), layout):
        if column is None:
            is_numbered = [row[0] for row in rows] == [str(number + 1) for number in range(len(rows))]
            column = 1 if is_numbered and len(rows) > 1 and len(rows[0]) > 2 else 0
        yield from_words((respell(row[column]) for row in rows), spans_of(row[-1] for row in rows), where)


def _layout(head: list[tuple[int, str]]) -> _Layout:
    """By the first line that ends in a tag, or is a header. Only a header may have a title above it."""
    for number, line in head:
        for layout in map(_Layout, ("", ",", ";")):
            cells = layout.cells(line)
            word, post, tag = (
                next((n for n, cell in enumerate(cells) if name.fullmatch(cell)), None) for name in _HEADER
            )
            if len(cells) > 1 and is_tag(cells[-1]):
                return layout
            if word is not None and tag is not None:
                return _Layout(layout.separator, number, (word, post, tag))
    return _Layout()


def _blocks(path: Path, lines: Iterable[tuple[int, str]], layout: _Layout) -> Iterator[tuple[str, list[list[str]]]]:
    rows: list[list[str]] = []
    where, width, size = "", 0, 0
    for number, line in lines:
        cells = layout.row(line)
        if not any(cells) or cells[0].partition(" ")[0] == _NEW_DOCUMENT:
            if rows:
                yield where, rows
            rows = []
        elif rows or not _COMMENT.match(line):
            width = width or max(len(cells), 2)
            if len(cells) != width or not is_tag(cells[-1]):
                raise fault(f"{path}, line {number}", _why_no_row(line, cells, width))
            if rows and layout.named and cells[1] not in ("", rows[0][1]):
                yield where, rows
                rows = []
            if not rows:
                where, size = f"{path}, line {number}", 0
            check_size(where, size := size + max(len(cells[0]), 1))
            rows.append(cells)
    if rows:
        yield where, rows


def _why_no_row(line: str, cells: list[str], width: int) -> str:
    if len(cells) < 2:
        return f"{quoted(line)} is not a token and its tag, with a tab or a space between them"
    if len(cells) != width:
        return f"{quoted(line)} has {len(cells)} columns, and the lines before it have {width}"
    return f"{quoted(line)} has {quoted(cells[-1])} for a tag, which is no tag such as O, B-LOC or I-LOC"


def conll_lines(posts: Iterable[Marked], nlp: Language, dropped: Dropped, scheme: str) -> Iterator[str]:
    """The columns for a part of speech and a chunk are left blank."""
    yield f"{_NEW_DOCUMENT} -X- -X- O\n\n"
    yield from wnut_lines(posts, nlp, dropped, scheme, " -X- O ")


def wnut_lines(
    posts: Iterable[Marked], nlp: Language, dropped: Dropped, scheme: str, between: str = "\t"
) -> Iterator[str]:
    for post in posts:
        words, spans = to_words(disjoint(post, dropped), nlp, _RESERVED)
        for word, tag in zip(words, tags_of(len(words), spans, scheme), strict=True):
            yield f"{word}{between}{tag}\n"
        yield "\n"
