"""A corpus of any format."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.formats.lines import encoding_of
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.training.formats import brat, columns, docbin, hugging_face, jsonl, opennlp
from spacy_geosocial.training.formats.labels import KEEP_ALL, mapped
from spacy_geosocial.training.formats.marked import (
    Dropped,
    Marked,
    Options,
    by_line,
    check_size,
    fault,
    spaced,
    trimmed,
)
from spacy_geosocial.training.formats.text_files import files_in, opened, with_ending
from spacy_geosocial.training.formats.unread import UNREAD, without_unread

READERS: dict[str, Callable[[Path, Options, Dropped], Iterator[Marked]]] = {
    "conll": columns.read,
    "wnut": columns.read,
    "brat": brat.read,
    "opennlp": opennlp.read,
    "jsonl": jsonl.read,
    "spacy": docbin.read,
    "hf": hugging_face.read,
}
FORMAT_OF_ENDING = {
    ".conll": "conll",
    ".bio": "wnut",
    ".iob": "wnut",
    ".tsv": "wnut",
    ".opennlp": "opennlp",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".spacy": "spacy",
}
MOST_POSTS = 1_000_000  # a corpus is held in memory
_HEAD_BYTES = 1 << 20
_JSON = re.compile(r'[\s\ufeff]*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_corpus(
    path: Path | str, options: Options | None = None, labels: str = KEEP_ALL, dropped: Dropped | None = None
) -> Iterator[Marked]:
    """The posts of a file or a folder, with their `labels` mapped. What does not come through is added to `dropped`."""
    options, dropped = options or Options(), dropped or Dropped()
    if options.format not in (None, *READERS):
        raise GeosocialError(f"there is no format {options.format!r}; choose from {', '.join(READERS)}")
    ReadOptions(encoding=options.encoding)  # checks its name
    posts = without_unread(_posts(Path(path), options, dropped), options.read, dropped)
    posts = _checked(by_line(posts, dropped) if options.by_line else posts, str(path), dropped)
    return (trimmed(post, dropped) for post in mapped(posts, labels, dropped))


def _posts(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    name = options.format or _format_of(path, options.encoding)
    if not path.is_dir() or name in ("brat", "hf"):
        yield from READERS[name](path, options, dropped)
    if path.is_dir() and name != "hf" and options.format != "brat":
        for file in files_in(path):
            if name != "brat" or file.suffix.lower() in FORMAT_OF_ENDING:
                yield from _posts(file, options, dropped)


def _checked(posts: Iterator[Marked], name: str, dropped: Dropped) -> Iterator[Marked]:
    count = 0
    for post in posts:
        check_size(post.where, len(post.text), len(post.marks))
        if not spaced(post.text).strip():
            trimmed(post, dropped)
            dropped.posts["it has no text"] += 1
        elif (count := count + 1) > MOST_POSTS:
            raise fault(name, f"it is over the limit of {MOST_POSTS:,} posts")
        else:
            yield post
    if not count:
        raise fault(name, f"its posts are {UNREAD}" if dropped.posts[UNREAD] else "it has no posts")


def _format_of(path: Path, encoding: str | None) -> str:
    """A folder of files that each have a format of their own has none."""
    if path.is_dir():
        files = files_in(path)
        endings = {file.suffix.lower() for file in files}
        if ".ann" in endings:
            return "brat"
        return "hf" if ".parquet" in endings or any(file.name in hugging_face.SAVED_FILES for file in files) else ""
    ending = path.suffix.lower()
    if ending == ".ann" or (ending == ".txt" and with_ending(path, ".ann").exists()):
        return "brat"
    if known := FORMAT_OF_ENDING.get(ending):
        return known
    with opened(path) as file:
        if not file.seekable():
            raise GeosocialError("a pipe's format cannot be told: name it with --from")
        head = file.read(_HEAD_BYTES)
    if head.startswith((b"\x78\x9c", b"PAR1\x15")):
        return "hf" if head.startswith(b"PAR1") else "spacy"
    text = head.decode(encoding_of(head, encoding), "ignore")
    if ending == ".json" or _JSON.match(text):
        return "jsonl"
    return "opennlp" if opennlp.TAG.search(text) else "conll"
