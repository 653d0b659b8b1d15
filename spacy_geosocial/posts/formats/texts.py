"""Text as posts: JSON, a WhatsApp chat, a delimited table, or a post on each line."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import dropwhile
from pathlib import PurePath

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import LOOSE_TEXT_NAMES, TEXT_NAMES, plain_name
from spacy_geosocial.posts.formats.json_values import JsonValues
from spacy_geosocial.posts.formats.lines import HEADER_LINES, Lines, as_text, encoding_of, first_lines, numbered_lines
from spacy_geosocial.posts.formats.tables import DELIMITERS, find_header, read_table, rules_for_posts, splits_of
from spacy_geosocial.posts.objects import read_objects, read_rows
from spacy_geosocial.posts.platforms import twitter_archive, whatsapp
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import MAX_LINE_CHARACTERS, Item, NoPosts
from spacy_geosocial.posts.values import Fields, handles_in, retweeted_in, unprinted

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".geojson")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_JSON = re.compile(r'[\s\x1e\ufeff]*(?:\[\s*)?(?:\{\s*(?:"|\}|$)|\[\s*(?:\]|$))')
_MARKUP = re.compile(r"\s*(?:<[?!]|<html|<svg|%PDF-|\{\\rtf)", re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|.+")
_BINARY = re.compile("[\0-\x08\x0e-\x1a]")
_AS_MACHINES_WRITE = re.compile(r"\t|[,;|][^\s\d]|\D[,;|]\d")
_NO_PROSE = {
    r"\s*[\"']?\d{15,19}\W*$": "it holds only ids: fetch their posts first",
    r"""\[?\{u?'|b'\{"|"\{\\"|\["|event: |data: \{""": "it holds printed data: save the records as JSON objects",
}


def read_text(
    head: bytes, file: io.BufferedReader, name: str, beside: Callable[[str], list[Fields]], reading: Reading
) -> Iterator[Item]:
    encoding = encoding_of(head, reading.options.encoding)
    start = head.decode(encoding, "replace")
    top = _top_lines(start, reading.live)
    filled = [line for line in top if line.strip()]
    if top and ("\0" in top[0].rstrip("\0\r\n") or len(_BINARY.findall(start, 0, 1000)) > 20):
        raise NoPosts("it holds binary data of no known format")
    suffix = PurePath(name).suffix.lower()
    if not reading.options.lines:
        if prefix := twitter_archive.PREFIX.match(start):
            items = read_objects(JsonValues(file, encoding, reading, prefix.end()), reading)
            return twitter_archive.read_part(prefix[1], items, beside, reading)
        # A line that is cut off, or a comment, may come first.
        if any(map(_JSON.match, filled[:2])) or (suffix in _JSON_SUFFIXES and start.lstrip().startswith(("{", "["))):
            reading.format = "json"
            return read_objects(JsonValues(file, encoding, reading), reading)
        if _MARKUP.match(start) or suffix == ".js":
            raise NoPosts("it is a page, a script or a document: export the posts as JSON or CSV")
    return _read_lines(file, top, suffix in _TABLE_SUFFIXES + _JSON_SUFFIXES, reading)


def _top_lines(start: str, live: bool) -> list[str]:
    lines = (found[0] for found in _LINE.finditer(start))
    top = [line for line, _ in zip(dropwhile(str.isspace, lines), range(HEADER_LINES), strict=False)]
    return top[:-1] if live and len(top) > 1 and not top[-1].endswith("\n") else top


def _read_lines(file: io.BufferedReader, top: list[str], is_named_as_table: bool, reading: Reading) -> Iterator[Item]:
    lines = numbered_lines(as_text(file, reading.options.encoding), limit=MAX_LINE_CHARACTERS)
    if reading.options.lines:
        return _plain_lines(lines, reading)
    if any(map(whatsapp.starts_message, top[:3])) and not (is_named_as_table or reading.names_columns):
        return whatsapp.read_chat(lines, reading)
    if not top or is_named_as_table or reading.names_columns or _is_table(top, reading):
        reading.format = "table"
        rules = rules_for_posts(reading.wanted)
        if top and reading.found:
            find_header(splits_of(top), rules)  # a file that is not ours is left out, whatever its encoding
        return read_rows(read_table(first_lines(lines, len(top) or 1), lines, rules, reading.live), reading)
    for pattern, cause in _NO_PROSE.items():
        if all(re.match(pattern, line) for line in top if line.strip()):
            raise NoPosts(f"{cause}, or give --lines if each line is a post")
    if reading.found:
        raise NoPosts("it is plain text: name the file itself, or give --lines, if each line is a post")
    return _plain_lines(lines, reading)


def _is_table(top: list[str], reading: Reading) -> bool:
    """Prose has commas and words such as "message" too, but it has spaces after the commas, and no fixed width."""
    splits = list(splits_of(top))
    try:
        header = find_header(splits, rules_for_posts(reading.wanted))
        names = set(map(plain_name, header.cells))
        if len(header.cells) > 1 and _AS_MACHINES_WRITE.search(header.line):
            return True
        if not names.isdisjoint(TEXT_NAMES + LOOSE_TEXT_NAMES) and (header.position == 0 or len(header.cells) > 2):
            return True
    except GeosocialError:
        pass
    for delimiter in DELIMITERS:
        rows = [split for split in splits if split.delimiter == delimiter and split.line.strip()][:5]
        has_one_width = len({len(row.cells) for row in rows}) == 1 and len(rows[0].cells) > 1
        if has_one_width and _AS_MACHINES_WRITE.search(rows[0].line) and (len(rows) > 1 or " " not in rows[0].line):
            return True
    return False


def _plain_lines(lines: Lines, reading: Reading) -> Iterator[Post]:
    reading.format = "lines"
    for reading.line, line in lines:
        if not line.isspace():
            text = unprinted(line := line.rstrip("\r\n"))
            yield Post("", text, source={"text": line}, mentions=handles_in(text), repost_of=retweeted_in(text))
