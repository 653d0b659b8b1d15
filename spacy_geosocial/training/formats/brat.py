"""brat's standoff: a folder with NAME.txt and NAME.ann for each post."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.posts.records import MAX_RECORD_CHARACTERS
from spacy_geosocial.training.formats.marked import Drop, Dropped, Mark, Marked, Options, fault, quoted
from spacy_geosocial.training.formats.offsets import checked, is_at
from spacy_geosocial.training.formats.text_files import files_in, lines_of, with_ending
from spacy_geosocial.training.formats.tokens import one_word
from spacy_geosocial.training.formats.unread import EXPORTED, note_of, with_note

_SPAN = re.compile(r"T\S*\s+(\S+) +(\d{1,9} +\d{1,9}(?: *; *\d{1,9} +\d{1,9})*)(?:\s(.*))?")
_NO_SPAN = re.compile(r"(?:[REAMN]\d\S*|\*)\s+\S")
_FRAGMENT = re.compile(r"\S(?:[\S ]*\S)?")  # an .ann cannot quote a line break or a tab
_ID_CHARACTERS = 60
_NOTES = f"{EXPORTED}.json"


class _Span(NamedTuple):
    where: str
    label: str
    fragments: list[tuple[int, int]]
    words: str | None

    def fits(self, text: str) -> bool:
        found = " ".join(text[start:end] for start, end in self.fragments)
        return self.words is None or is_at(found, 0, len(found), self.words)


def read(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    files, notes_in = files_in(path) if path.is_dir() else [with_ending(path, ".ann")], cache(_notes)
    for file in files:
        if file.suffix.lower() == ".ann":
            yield with_note(_post(file, options.encoding, dropped), notes_in(file.parent).get(file.stem))
        elif file.suffix.lower() == ".txt" and not with_ending(file, ".ann").exists():
            dropped.posts["its .txt has no .ann"] += 1


def _notes(folder: Path) -> dict[str, Any]:
    path = folder / _NOTES
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError, RecursionError) as error:
        raise fault(str(path), "it is damaged: remove it, and the posts that you have not read") from error


def _post(path: Path, encoding: str | None, dropped: Dropped) -> Marked:
    spans, text = list(_spans(path, encoding, dropped)), _text(with_ending(path, ".txt"), encoding)
    # Offsets count a text as brat saw it, which may be before Windows or git changed its line breaks.
    plain = text.replace("\r\n", "\n")
    versions = (text, plain, plain.replace("\n", "\r\n"), f"\ufeff{text}")
    text = next((version for version in versions if all(span.fits(version) for span in spans)), text)
    marks = []
    for span in spans:
        if len(span.fragments) == 1 or not span.fits(text):
            fragments = [checked(text, span.fragments[0][0], span.fragments[-1][1], span.words, span.where)]
        else:
            fragments = [checked(text, start, end, None, span.where) for start, end in span.fragments]
        if any(text[end:start].strip() for (_, end), (start, _) in pairwise(fragments)):
            dropped.annotations.append(Drop("it is in separate pieces", span.words or span.label, span.where))
        else:
            marks.append(Mark(fragments[0][0], max(end for _, end in fragments), span.label))
    return Marked(text.rstrip("\r\n"), marks, path.stem, str(path))


def _text(path: Path, encoding: str | None) -> str:
    text = ""
    for _, line in lines_of(path, encoding):
        if len(text := text + line) > MAX_RECORD_CHARACTERS:
            raise fault(str(path), f"it is over the limit of {MAX_RECORD_CHARACTERS:,} characters")
    return text


def _spans(path: Path, encoding: str | None, dropped: Dropped) -> Iterator[_Span]:
    for number, line in lines_of(path, encoding):
        line, where = line.strip(), f"{path}, line {number}"
        if match := _SPAN.fullmatch(line):
            edges = [int(edge) for edge in re.findall(r"\d+", match[2])]
            yield _Span(where, match[1], sorted(zip(edges[::2], edges[1::2], strict=True)), match[3])
        elif _NO_SPAN.match(line):
            dropped.annotations.append(Drop("it is a relation, event, attribute or link", line, where))
        elif line and not line.startswith("#"):
            raise fault(where, f"{quoted(line)} is no annotation such as 'T1\\tLOC 8 14\\tElm St'")


def write(posts: Sequence[Marked], folder: Path) -> None:
    """brat lists the files by name, so the names keep the posts' order."""
    folder.mkdir()
    notes = {}
    for number, post in enumerate(posts, 1):
        safe_id = re.sub(r"[^A-Za-z0-9_-]", "_", post.id[:_ID_CHARACTERS])
        name = f"{number:0{len(str(len(posts)))}}-{safe_id}".rstrip("-")
        _save(folder / f"{name}.txt", f"{post.text}\n")
        _save(folder / f"{name}.ann", "".join(_line(n, post.text, mark) for n, mark in enumerate(post.marks, 1)))
        if post.exported:
            notes[name] = note_of(post)
    if notes:
        _save(folder / _NOTES, json.dumps(notes))
    labels = "\n".join(sorted({one_word(mark.label) for post in posts for mark in post.marks}) or [LABEL])
    _save(folder / "annotation.conf", f"[entities]\n{labels}\n\n[relations]\n\n[events]\n\n[attributes]\n")


def _line(number: int, text: str, mark: Mark) -> str:
    fragments = list(_FRAGMENT.finditer(text, mark.start, mark.end))
    offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
    return f"T{number}\t{one_word(mark.label)} {offsets}\t{' '.join(fragment[0] for fragment in fragments)}\n"


def _save(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="")
