"""JSONL, or a JSON array: a record for each post."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.formats.json_values import JsonValues
from spacy_geosocial.posts.formats.lines import encoding_of
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Bad, Record
from spacy_geosocial.posts.writers import to_json
from spacy_geosocial.run.checked import CHECKED
from spacy_geosocial.training.formats.marked import Dropped, Marked, Options, fault
from spacy_geosocial.training.formats.records import is_rejected, post_of
from spacy_geosocial.training.formats.text_files import opened
from spacy_geosocial.training.formats.unread import EXPORTED, note_of, with_note


def read(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    """An output of `annotate` in which any post has been checked gives only those, since the rest are guesses."""
    guesses, has_checked = [], False
    for value in _values(path, options.encoding):
        where = f"{path}, line {value.line}"
        if isinstance(value, Bad):
            raise fault(where, value.cause)
        if is_rejected(value.fields):
            dropped.posts['its "answer" is reject or ignore'] += 1
            continue
        post, analysis = post_of(value.fields, where, options.tags), value.fields.get("analysis")
        if not (isinstance(analysis, dict) and "places" in analysis):
            yield post if "answer" in value.fields else with_note(post, value.fields.get(EXPORTED))
        elif CHECKED in analysis:
            has_checked = True
            yield post
        else:
            guesses.append(post)
    yield from dropped.keeping(guesses, [] if has_checked else guesses, "it has not been checked")


def _values(path: Path, encoding: str | None) -> Iterator[Record | Bad]:
    reading = Reading(ReadOptions(encoding=encoding), Counter(), None)
    with opened(path) as file:
        yield from JsonValues(file, encoding_of(file.peek(4), encoding), reading)
        if reading.counts["damaged_files"]:
            raise GeosocialError("it is cut off at its last line")


def lines(posts: Iterable[Marked], nlp: Language, dropped: Dropped, scheme: str) -> Iterator[str]:
    for post in posts:
        spans = [mark._asdict() | {"text": post.text[mark.start : mark.end]} for mark in post.marks]
        record = ({"id": post.id} if post.id else {}) | {"text": post.text, "spans": spans}
        yield to_json(record | ({EXPORTED: note_of(post)} if post.exported else {})) + "\n"
