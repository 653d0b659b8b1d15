"""The values in JSON text of any size: a value on each line, one long array, or an object that holds such an array.

The streaming parsers end a file at its first fault, even at half an emoji or a NaN, and have no limit on a record.
So this only finds where each record starts, and leaves the parsing to two parsers of whole values.
"""

import codecs
import io
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.formats.lines import NAME_THE_ENCODING
from spacy_geosocial.posts.pages import PAGE_KEYS, PAGE_TEXTS
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import (
    MAX_LINE_CHARACTERS,
    MAX_NESTING,
    MAX_RECORD_CHARACTERS,
    TOO_LONG,
    Bad,
    Record,
    shortened,
)

_BLOCK = 1 << 16
_EAGER = 1 << 20  # on a pipe, a shorter record is tried again as soon as any more of it has come
_CONTEXT = 200  # what is kept of the text before the cursor, and what a search may need to see twice
_DEEPEST_PAGE = 6
_TOO_DEEP = f"it is nested more than {MAX_NESTING} deep"
_CUT_OFF = "not valid JSON: it is cut off"
# Files joined end to end keep their byte-order marks, and RFC 7464 puts a separator before each record.
_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1e,;:]*")
_LIST_OF_POSTS = re.compile(rf'"(?:{"|".join(PAGE_KEYS)})"\s*:\s*\[\s*\{{')
_FIRST_KEY = re.compile(r'\{\s*("\w{1,50}")')
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")


def _finite(number: str) -> float | str:
    """1e999 would be written back as Infinity, which is no JSON."""
    return value if math.isfinite(value := float(number)) else number


_decode_leniently = json.JSONDecoder(parse_constant=lambda _: None, parse_float=_finite).raw_decode


class _Fault(Exception):
    def __init__(self, cause: str, stop: int = 0) -> None:
        self.cause, self.stop = cause, stop


class JsonValues:
    def __init__(self, file: io.BufferedReader, encoding: str, reading: Reading, skip: int = 0) -> None:
        self._file, self._encoding, self._reading = file, encoding, reading
        self._decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), True)
        self._text, self._at, self._ended = "\n", 1, False
        self._line, self._counted = 1, 1  # the line at that position in the text
        self._read_more()
        self._at += skip

    def __iter__(self) -> Iterator[Record | Bad]:
        in_array = False
        while mark := self._next_mark():
            if mark == "]" or (mark == "[" and not in_array):
                in_array = mark == "["
                self._at += 1
            else:
                yield from self._parts(0)
        if in_array:
            self._reading.counts["damaged_files"] += 1

    def _parts(self, depth: int) -> Iterator[Record | Bad]:
        """The value at the cursor. One that is too long or is damaged, and holds posts, comes as a page for each."""
        line = self._line_here()
        try:
            yield Record(line, self._decode())
            return
        except _Fault as caught:
            fault = caught
        resumes, start = self._where_the_next_starts(), self._text[self._at : self._at + 1000]
        if start[0] == "{" and depth < _DEEPEST_PAGE and self._may_hold_posts(fault):
            try:
                yield from self._members(depth + 1)
            except _Fault as caught:
                if rest := self._skip_to(resumes, line):
                    yield Bad(line, caught.cause, f"{start}...{rest[-1000:]}")
                else:
                    self._reading.counts["damaged_files"] += 1
        else:
            yield Bad(line, fault.cause, self._skip_to(resumes, line))

    def _may_hold_posts(self, fault: _Fault) -> bool:
        # A line that is cut off fails on that line or the next two.
        is_document = self._text.count("\n", self._at, fault.stop) > 2
        return fault.cause == TOO_LONG or bool(is_document and _LIST_OF_POSTS.search(self._text, self._at, fault.stop))

    def _members(self, depth: int) -> Iterator[Record | Bad]:
        self._at += 1
        context: dict[str, Any] = {}
        pages = 0
        while (mark := self._next_mark()) != "}":
            if mark != '"':
                raise _Fault("not valid JSON: a name is missing" if mark else _CUT_OFF)
            key = self._decode()
            if not self._next_mark():
                raise _Fault(_CUT_OFF)
            for part in self._member(key, context, depth):
                pages += 1
                yield part if isinstance(part, Bad) else Record(part.line, {**context, key: part.fields})
        if not pages:
            raise _Fault(TOO_LONG)
        self._at += 1

    def _member(self, key: str, context: dict[str, Any], depth: int) -> Iterator[Record | Bad]:
        """Its posts, in parts. What is no container of posts goes into the context."""
        line = self._line_here()
        if self._reading.columns_of[tuple(context)].text in (None, *PAGE_TEXTS):
            if key in PAGE_KEYS and self._text[self._at] == "{":
                yield from self._parts(depth)
                return
            if key in PAGE_KEYS and self._text[self._at] == "[":
                yield from self._items(depth)
                return
        try:
            value = self._decode()
        except _Fault as fault:
            is_list = fault.cause == TOO_LONG and _LIST_OF_OBJECTS.match(self._text, self._at)
            if not is_list or self._reading.columns_of[tuple(context)].text:
                raise
            yield from self._items(depth)
            return
        if key == "includes":
            yield Bad(line, "the page is too long or too damaged to be joined to its includes", value)
        elif key == "columns" or not isinstance(value, dict | list):
            context[key] = value

    def _items(self, depth: int) -> Iterator[Record | Bad]:
        self._at += 1
        while (mark := self._next_mark()) not in ("]", ""):
            for part in self._parts(depth):
                yield part if isinstance(part, Bad) else Record(part.line, [part.fields])
        self._at += len(mark)

    def _decode(self) -> Any:
        """The value at the cursor, which moves past it."""
        if self._text[self._at - 1] == "\n" and (value := self._decode_line()) is not None:
            return value
        while True:
            text, at = self._text, self._at
            try:
                value, end = _decode_leniently(text, at)
                if self._ended or end < len(text) - 2 or not isinstance(value, int | float):
                    break
            except json.JSONDecodeError as error:
                if fault := self._fault_of(error):
                    raise fault from error
            except RecursionError as error:
                raise _Fault(_TOO_DEEP, len(text)) from error
            except ValueError as error:
                raise _Fault("not valid JSON: a number is too long") from error
            if len(text) - at > MAX_RECORD_CHARACTERS:
                raise _Fault(TOO_LONG)
            self._read_more()
        self._check(text[at:end], value)
        self._at = end
        return value

    def _fault_of(self, error: json.JSONDecodeError) -> _Fault | None:
        """There is none yet if the rest of the value may still come."""
        rest = self._text[error.pos : error.pos + len("-Infinity ")]  # the longest word that a block's end could cut
        is_open = error.msg.startswith("Unterminated") or not rest
        if not self._ended and (is_open or (len(rest) < len("-Infinity ") and "\n" not in rest)):
            return None
        if is_open or rest[0] == "\n" or self._text.startswith("\n{", error.pos - 1):
            return _Fault(_CUT_OFF, len(self._text) if is_open else error.pos)
        return _Fault(f"not valid JSON: {error.msg.removesuffix(' at').lower()}", error.pos)

    def _decode_line(self) -> Any:
        """The faster parser, for a line that is one valid object."""
        while (end := self._text.find("\n", self._at)) < 0 and len(self._text) - self._at < _EAGER and not self._ended:
            self._read_more()
        end -= self._text[end - 1] == ","
        if self._text[end - 1] != "}" or not 0 < end - self._at <= MAX_RECORD_CHARACTERS:
            return None
        try:
            value = from_json(self._text[self._at : end], allow_inf_nan=False, cache_strings="keys")
        except TypeError, ValueError:
            return None
        self._at = end
        return value

    def _check(self, text: str, value: Any) -> None:
        if len(text) > MAX_RECORD_CHARACTERS:
            raise _Fault(TOO_LONG)
        if text.count("{") + text.count("[") > MAX_NESTING and _is_too_deep(value):
            raise _Fault(_TOO_DEEP, self._at + len(text))
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise _Fault(f"it is not {self._encoding} text: {NAME_THE_ENCODING}", self._at + error.end) from error

    def _where_the_next_starts(self) -> re.Pattern[str]:
        """After a bad record: on a line that is indented no more, or else at an object that starts as this one does."""
        before = self._text[max(self._at - _CONTEXT, 0) : self._at]
        _, newline, indent = before.rpartition("\n")
        if newline and not indent:
            return re.compile(r"\n(?=[^\s}])")
        if newline and indent.isspace():
            return re.compile(rf"\n(?=[ \t]{{0,{len(indent)}}}[{{\[]|[ \t]{{0,{len(indent) - 1}}}\])")
        key = _FIRST_KEY.match(self._text, self._at)
        return re.compile(r"\n(?=[{\[])" + (rf"|(?<=\}}),\s*(?=\{{\s*{key[1]})" if key else ""))

    def _skip_to(self, resumes: re.Pattern[str], line: int) -> str:
        """Gives the text that it passed."""
        while not (found := resumes.search(self._text, self._at + 1)) and not self._ended:
            if len(self._text) - self._at > MAX_LINE_CHARACTERS:
                raise GeosocialError(f"line {line} is over the limit of {MAX_LINE_CHARACTERS:,} characters")
            self._read_more(MAX_LINE_CHARACTERS)
        start, self._at = self._at, found.end() if found else len(self._text)
        return shortened(self._text[start : self._at].strip())

    def _next_mark(self) -> str:
        """Moves to the next character that matters. There is none at the end."""
        while True:
            self._at = _BETWEEN_VALUES.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def _line_here(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def _read_more(self, limit: int = MAX_RECORD_CHARACTERS) -> None:
        """Doubles what is left, so that trying a long record again and again takes linear time."""
        self._line_here()
        left, kept = len(self._text) - self._at, min(self._at, _CONTEXT)
        wanted = 1 if self._reading.live and left < _EAGER else max(min(left, limit + 1 - left), 1)
        pieces = [self._text[self._at - kept :]]
        while wanted > 0 and not self._ended:
            data = self._file.read1(_BLOCK)
            self._ended = not data
            try:
                pieces.append(self._decoder.decode(data, self._ended))
            except UnicodeError as error:
                raise GeosocialError(f"it is not {self._encoding} text: {NAME_THE_ENCODING}") from error
            wanted -= len(pieces[-1])
        self._text, self._at, self._counted = "".join(pieces), kept, kept


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        children = (child for parent in level for child in (parent.values() if type(parent) is dict else parent))
        if type(value) is str or not (level := [child for child in children if type(child) in (dict, list)]):
            return False
    return True
