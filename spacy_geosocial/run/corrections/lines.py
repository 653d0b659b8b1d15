"""The corrections file, a line at a time. `docs/report.md` describes it."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.names import fold, key_of
from spacy_geosocial.posts.writers import Annotated

FORMAT_VERSION = 1
MOST_BYTES = 20_000_000
HIDDEN = "hidden:"

_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$)|^#[^=]*$|^#(?=(?:name|post|text)\s)")  # "#yyc" is a name
_VERSION = re.compile(r"version[\s=:]*(\d{1,9})", re.IGNORECASE)
_RULE = re.compile(r"(name|post|text)[\s:](.+)=(.+)", re.IGNORECASE)
_QUOTES = " \"'“”‘’"


class Line(NamedTuple):
    number: int
    kind: str  # "name", "post" or "text"
    subject: str
    value: str
    comment: str

    @property
    def key(self) -> str:
        """What it is looked up by."""
        if self.subject.startswith(HIDDEN):
            return self.subject
        # "id 123" is how our tables keep an id from being rounded.
        return key_of(self.subject) if self.kind == "name" else self.subject.removeprefix("id ")


def read_lines(path: Path) -> Iterator[Line]:
    for number, line in enumerate(re.split(r"\r\n?|\n", _text_of(path)), 1):
        rule, *comment = _COMMENT.split(" ".join(line.lstrip("\ufeff").split()), maxsplit=1)
        if version := _VERSION.fullmatch(rule):
            if int(version[1]) > FORMAT_VERSION:
                raise GeosocialError(f"line {number}: its version, {version[1]}, needs a newer spacy_geosocial")
        elif match := _RULE.fullmatch(rule):
            kind, subject, value = (part.strip(_QUOTES) for part in match.groups())
            yield Line(number, kind.lower(), subject, value, "".join(comment))
        elif rule:
            raise GeosocialError(
                f"line {number}: {rule[:60]!r} is none of 'name NAME = PLACE', 'name NAME = no place' "
                "and 'post ID = CLASS'"
            )


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise GeosocialError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        return content.decode(json.detect_encoding(content))
    except OSError as error:
        raise GeosocialError(str(error.strerror).lower()) from error
    except UnicodeError as error:
        raise GeosocialError("it is not Unicode text: save it as plain text in UTF-8") from error


def hidden(key: str) -> str:
    """Stands for an id or a name that a masked page may not show."""
    return HIDDEN + _digest(key)


def fingerprint(record: Annotated) -> str:
    """Of a post's words. It outlasts ids that are row numbers, and no contact detail can be guessed from it."""
    plain = " ".join(word for word in record["text"].split() if not re.search(r"[@＠/\d]|^RT$", word))
    return _digest(" ".join(fold(plain)) or f"{record['id']} {record['time']}")


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()
