"""OpenNLP's name finder: a post on each line, with `<START:LOC>` and `<END>` among its tokens."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language

from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.training.formats.marked import Dropped, Mark, Marked, Options, check_size, disjoint, fault, quoted
from spacy_geosocial.training.formats.text_files import lines_of
from spacy_geosocial.training.formats.tokens import from_words, to_words

# Unlike OpenNLP, this finds a tag that was typed in lower case or with no space beside it.
TAG = re.compile(r"(<START(?::[^:>\s]{0,200})?>|<END>)", re.IGNORECASE)
_LIKE_A_TAG = re.compile(r"</?(?:START|END)\b", re.IGNORECASE)


def read(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    for number, line in lines_of(path, options.encoding):
        if line := line.removeprefix("\ufeff").strip():
            yield _post(line, f"{path}, line {number}")


def _post(line: str, where: str) -> Marked:
    words: list[str] = []
    spans: list[Mark] = []
    start, label = None, LABEL
    for position, piece in enumerate(TAG.split(line)):
        if position % 2 == 0:
            if broken := _LIKE_A_TAG.search(piece):
                raise fault(where, f"{quoted(piece[broken.start() :])} begins with no tag like <START:LOC> or <END>")
            words += piece.split()
            check_size(where, len(words))
        elif piece.upper() != "<END>":
            if start is not None:
                raise fault(where, f"{quoted(piece)} comes before the <END> of {quoted(' '.join(words[start:]))}")
            start, label = len(words), piece[len("<START:") : -1] or LABEL
        elif start is None or start == len(words):
            raise fault(where, "an <END> has no <START> and name before it")
        else:
            spans.append(Mark(start, len(words), label))
            start = None
    if start is not None:
        raise fault(where, f"{quoted(' '.join(words[start:]))} has no <END>")
    return from_words(words, spans, where)


def lines(posts: Iterable[Marked], nlp: Language, dropped: Dropped, scheme: str) -> Iterator[str]:
    for post in posts:
        words, spans = to_words(disjoint(post, dropped), nlp, _LIKE_A_TAG)
        for start, end, label in spans:
            words[start] = f"<START:{label}> {words[start]}"
            words[end - 1] += " <END>"
        # An empty line ends a document, so OpenNLP carries nothing over from one post to the next.
        yield " ".join(words) + "\n\n"
