"""Candidate terms from texts about the subject, which keep out those that follow the series by chance."""

import re
from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import Names
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.formats.lines import as_text, numbered_lines, open_file
from spacy_geosocial.trends.records import as_records, batches_of
from spacy_geosocial.trends.terms import kinds_in, sections_for, term_finder
from spacy_geosocial.trends.words import BREAK, is_telling, words_in

MOST_CHARACTERS = 20_000_000
_PIECE = re.compile(r".{1,2000}(?:[.!?] |$)|.{1,2000}\S*")  # of a size that the pipeline is made for
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"<[/!a-z][^<>]*>", re.IGNORECASE)


def reference_terms(texts: str | Iterable[str], terms: Names = "unigrams", nlp: Language | None = None) -> set[str]:
    """Those of these kinds that the texts hold. Prose has no hashtags, so each word and pair stands for one."""
    texts = [texts] if isinstance(texts, str) else texts
    paragraphs = (" ".join(paragraph.split()) for text in texts for paragraph in re.split(r"\n\s*\n", text))
    posts = (Post("", piece) for paragraph in paragraphs for piece in _PIECE.findall(paragraph))
    find_terms, found = term_finder(terms, nlp), set[str]()
    for batch in batches_of(as_records(posts, sections_for(terms), nlp)):
        found.update(*find_terms(batch))
        if "hashtags" in kinds_in(terms):
            found.update(*(_as_hashtags(record["text"]) for record in batch))
    return found


def _as_hashtags(text: str) -> set[str]:
    words = [word if is_telling(word) else BREAK for word in words_in(text)]
    return {f"#{tag}" for tag in (*words, *map(str.__add__, words, words[1:], strict=False)) if BREAK not in tag}


def read_reference(path: Path, encoding: str | None = None) -> str:
    """Plain text, or a saved web page."""
    try:
        with open_file(path) as file:
            if file.peek(4).startswith((b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
                raise GeosocialError("it is no plain text or web page: save it as text")
            if path.stat().st_size > MOST_CHARACTERS:
                raise GeosocialError(f"it is over the limit of {MOST_CHARACTERS:,} bytes")
            remedy = "name its encoding, as in --reference-encoding cp1252"
            text = "".join(line for _, line in numbered_lines(as_text(file, encoding), remedy, MOST_CHARACTERS))
    except GeosocialError as error:
        raise GeosocialError(f"{path}: {error}") from error
    return _TAG.sub(" ", _UNSEEN.sub(" ", text)) if re.search("(?i)<html|<body|<!doctype html", text) else text
