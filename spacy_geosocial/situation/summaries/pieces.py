"""A post as words and marks that remember where they stood."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_geosocial.situation.cues import NEGATIONS
from spacy_geosocial.situation.wording import plain_words
from spacy_geosocial.text.cleaning import extents_in, is_link

_CHUNK = re.compile(r"\S+")
_MARKS = ("Po", "Ps", "Pe", "Pi", "Pf", "Pd", "Sm", "Sc")
_CLOSERS = {"(": ")", "[": "]", "“": "”"}


class Piece(NamedTuple):
    text: str
    start: int
    end: int
    is_spaced: bool = True  # from what is before it

    @property
    def is_word(self) -> bool:
        return self.text[-1].isalnum() or self.text[0].isalnum() or self.text[0] in NEGATIONS

    @property
    def is_tag(self) -> bool:
        return self.text[0] in "#＃" and len(self.text) > 1

    @property
    def is_handle(self) -> bool:
        return self.text[0] in "@＠" and len(self.text) > 1

    @property
    def ends_sentence(self) -> bool:
        return self.text == "." or self.text[0] in "!?"


class Line:
    """A sentence of a summary: its pieces, each with the post that it is from."""

    def __init__(self, pieces: Sequence[Piece], sources: Sequence[int]) -> None:
        self.pieces, self.sources = pieces, sources
        self.posts = tuple(dict.fromkeys(sources))
        self.text = text_of(pieces)
        self.length = len(self.text.split())
        self.wording = tuple(plain_words(self.text))


class Run(NamedTuple):
    pieces: list[Piece]
    before_link: bool


def runs_of(text: str, start: int, end: int) -> Iterator[Run]:
    """The pieces between links, less emoji and emoticons. Tags that follow a sentence begin a run of their own."""
    run: list[Piece] = []
    previous_end = start
    for chunk in _CHUNK.finditer(text, start, end):
        if run and "\n" in text[previous_end : chunk.start()] and run[-1].is_word and chunk[0][0].isupper():
            run = ended(run)
        is_spaced, previous_end = True, chunk.end()
        for first, last, _ in extents_in(chunk):
            piece = Piece(html.unescape(text[first:last]).strip() or "-", first, last, is_spaced)
            is_an_address = is_link(piece.text) and (piece.text[:4].lower() in ("http", "www.") or "/" in piece.text)
            if run and (is_an_address or (piece.is_tag and run[-1].ends_sentence)):
                yield Run(run, is_an_address)
                run = []
            is_spaced = is_an_address or not (piece.is_tag or piece.is_handle or _is_written(piece.text))
            if not is_spaced:
                run.append(piece)
    if run:
        yield Run(run, False)


def _is_written(text: str) -> bool:
    """All but emoji and emoticons. An emoji that says "not" is a word."""
    if text[0].isalnum():
        return "_" not in text or "@" in text
    is_mark = len(text) == 1 and (unicodedata.category(text) in _MARKS or text == "°")
    return is_mark or text[0] in NEGATIONS or text[0] in "'’" or set(text) <= set(".!?-")


def text_of(pieces: Sequence[Piece]) -> str:
    text = "".join(" " * piece.is_spaced + piece.text for piece in pieces).lstrip()
    return text[0].upper() + text[1:] if text and text.split()[0].islower() else text


def balanced(pieces: list[Piece]) -> list[Piece]:
    """Less the brackets and quotation marks whose other half has gone."""
    texts = [piece.text for piece in pieces]
    odd = {mark for pair in _CLOSERS.items() if texts.count(pair[0]) != texts.count(pair[1]) for mark in pair}
    odd |= {'"'} if texts.count('"') % 2 else set()
    kept: list[Piece] = []
    follows_odd = False
    for piece in pieces:
        if piece.text not in odd:
            kept.append(piece._replace(is_spaced=True) if follows_odd and piece.is_word else piece)
        follows_odd = piece.text in odd
    return kept


def ended(pieces: list[Piece]) -> list[Piece]:
    """With a full stop, unless it has an end."""
    ends = [piece.text[-1] for piece in pieces[-2:] if piece.text not in "\"”'’"]
    return [*pieces, Piece(".", pieces[-1].end, pieces[-1].end, False)] if ends and ends[-1] not in ".!?" else pieces
