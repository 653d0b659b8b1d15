"""CoNLL-2003 and W-NUT: a token on each line with its tag in the last column, and an empty line after each post."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language

from spacy_geosocial.training.formats.marked import Dropped, Marked, Options, check_size, disjoint, fault, quoted
from spacy_geosocial.training.formats.text_files import lines_of
from spacy_geosocial.training.formats.tokens import from_words, is_tag, spans_of, tags_of, to_words

_NEW_DOCUMENT = "-DOCSTART-"
_RESERVED = re.compile(_NEW_DOCUMENT)
_COMMENT = re.compile(r"# ?[\w .-]+ = ")  # as in "# sent_id = 4"
_SPACES = re.compile(" +")


def read(path: Path, options: Options, dropped: Dropped, respell: Callable[[str], str] = str) -> Iterator[Marked]:
    column = None
    for where, rows in _blocks(path, options.encoding):
        if column is None:
            is_numbered = [row[0] for row in rows] == [str(number + 1) for number in range(len(rows))]
            column = 1 if is_numbered and len(rows) > 1 and len(rows[0]) > 2 else 0
        yield from_words((respell(row[column]) for row in rows), spans_of(row[-1] for row in rows), where)


def _blocks(path: Path, encoding: str | None) -> Iterator[tuple[str, list[list[str]]]]:
    rows: list[list[str]] = []
    where, width, size = "", 0, 0
    for number, line in lines_of(path, encoding):
        # Files that were joined end to end keep their byte-order marks.
        line = line.rstrip().removeprefix("\ufeff")
        cells = [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else _SPACES.split(line.lstrip(" "))
        if not line or cells[0].partition(" ")[0] == _NEW_DOCUMENT:
            if rows:
                yield where, rows
            rows = []
        elif rows or not _COMMENT.match(line):
            width = width or len(cells)
            if len(cells) != width or width < 2 or not is_tag(cells[-1]):
                raise fault(f"{path}, line {number}", _why_no_row(line, cells, width))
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
    return f"{quoted(line)} ends in {quoted(cells[-1])}, which is no tag such as O, B-LOC or I-LOC"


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
