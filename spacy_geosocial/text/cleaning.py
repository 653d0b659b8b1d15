"""A post's text as plain words."""

import html
import re
from collections.abc import Iterator
from functools import cache

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.text.hashtags import HASHTAGS, WORDS
from spacy_geosocial.text.normalizing.component import OOV, norm_of
from spacy_geosocial.text.normalizing.surroundings import Shape, shape_at
from spacy_geosocial.text.normalizing.usage import plain_word
from spacy_geosocial.text.patterns import token_pattern
from spacy_geosocial.text.segmenter import Segmenter
from spacy_geosocial.text.words import words_of

CONSTANTS = {"handles": "@USER", "links": "HTTPURL", "stop_words": "STOPWORD"}
_CHOICES = {
    "case": ("keep", "lower"),
    "hashtags": ("split", "keep", "drop"),
    **dict.fromkeys(CONSTANTS, ("keep", "drop", "replace")),
}
_I = re.compile(r"\bi\b")
_CHUNK = re.compile(r"\S+")
_LINK = re.compile(r"(?i:https?:|www\.)|.*\w\.[a-z]{2,}(?:/|$)")
_CLITIC = re.compile(r"(?i:n?['’][a-z]{1,2})")
# spaCy lists these too, but "two dead", "no water" and "power is out" are the facts of a post.
_TELLING = (
    "no not never none nobody nothing nowhere neither nor cannot without out off up down empty full alone one two "
    "three four five six eight nine ten eleven twelve fifteen twenty forty fifty sixty hundred"
)
FILLERS = STOP_WORDS - set(_TELLING.split())

Piece = tuple[str, str | None]  # a word, a mark or a space, with the option that decides on it


def clean_text(
    doc: Doc,
    *,
    case: str = "keep",
    hashtags: str = "split",
    handles: str = "keep",
    links: str = "keep",
    stop_words: str = "keep",
) -> str:
    """The text with `geo_normalizer`'s norms in it, and single spaces.

    `case` is "keep" or "lower", and `hashtags` is "split", "keep" or "drop". The others are "keep", "drop"
    or "replace".
    """
    options = {"case": case, "hashtags": hashtags, "handles": handles, "links": links, "stop_words": stop_words}
    for name, choice in options.items():
        if choice not in _CHOICES[name]:
            raise GeosocialError(f"{name} is {choice!r}, but must be one of {', '.join(_CHOICES[name])}")
    if not isinstance(doc, Doc):
        raise GeosocialError(f"clean_text takes a Doc, such as nlp(text), and not a {type(doc).__name__}")
    written = []
    for text, sort in _pieces(doc, hashtags):
        if sort and options[sort] != "keep":
            written.append(CONSTANTS[sort] if options[sort] == "replace" else "")
        else:
            # A link in another case is another link.
            written.append(text.lower() if case == "lower" and sort != "links" else text)
    return " ".join("".join(written).split())


def _pieces(doc: Doc, hashtags: str) -> Iterator[Piece]:
    """By our own pattern, since another tokenizer may leave "Trapped,#Houston" whole, and cut a link in two."""
    text, norms = doc.text, dict(_norms(doc))
    tags = {span.text: WORDS.get(span) for span in doc.spans.get(HASHTAGS, ())}
    named = {offset for span in doc.spans.get("places", ()) for offset in range(span.start_char, span.end_char)}
    shouted = text.isupper()
    for chunk in _CHUNK.finditer(text):
        for start, end, is_tag in extents_in(chunk):
            piece = text[start:end]
            if is_tag and hashtags == "split":
                words = tags.get(piece) or tag_words(piece)
                yield " " * (start > chunk.start() and text[start - 1] not in '(["“'), None
                yield from _words(" ".join(words), not named.isdisjoint(range(start, end)))
            elif is_tag:
                yield piece if hashtags == "keep" else " " * (chunk.start() < start and end < chunk.end()), None
            elif is_link(piece):
                yield piece, "links"
            elif len(piece) > 1 and ("@" in piece or "＠" in piece):
                yield piece, "handles"
            else:
                stop, norm = norms.get(start, (start, ""))
                is_name = start in named or (piece.isupper() and piece != "I" and start > 0 and not shouted)
                rest = html.unescape(text[stop:end]) if piece[0] == "&" else text[stop:end]
                yield from _words(norm + rest, is_name and not norm) if stop <= end else [(piece, None)]
        yield " ", None


def extents_in(chunk: re.Match[str]) -> list[tuple[int, int, bool]]:
    """Each with whether it is a hashtag. "can't" is one word, though it is two tokens."""
    if chunk[0].isalpha():
        return [(*chunk.span(), False)]
    extents: list[tuple[int, int, bool]] = []
    for match in token_pattern().finditer(chunk[0]):
        start, end = (chunk.start() + offset for offset in match.span())
        if extents and _CLITIC.fullmatch(match[0]) and chunk.string[extents[-1][0] : start].isalpha():
            start = extents.pop()[0]
        extents.append((start, end, bool(match.lastgroup)))
    return extents


def _words(text: str, is_name: bool) -> Iterator[Piece]:
    for word in re.split("( )", text):
        stem, _, ending = plain_word(word).partition("'")
        yield word, "stop_words" if not is_name and stem in FILLERS and ending != "t" else None


def _norms(doc: Doc) -> Iterator[tuple[int, tuple[int, str]]]:
    """By each changed word's start: its end, and its norm in the case that it was written in."""
    words = words_of(doc) if OOV.is_in(doc) else []
    for token in doc if words else ():
        if norm := norm_of(token):
            shape = shape_at(words, token.i)
            opens = not token.i or words[token.i - 1][-1] in ".!?"
            norm = norm.upper() if shape == Shape.SHOUTED else _I.sub("I", norm)
            if token.text[0].isupper() and (opens or shape in (Shape.USUAL_CAPITAL, Shape.NAME)):
                norm = norm[0].upper() + norm[1:]
            yield token.idx, (token.idx + len(token), norm)


@cache
def _segmenter() -> Segmenter:
    return Segmenter(Atlas())


def tag_words(tag: str) -> list[str]:
    """A hashtag's words, where no pipeline has split it."""
    return [word for word in _segmenter().split(tag[1:]) if word[0] != "_"]


def is_link(token: str) -> bool:
    return len(token) > 1 and bool(_LINK.match(token)) and ("@" not in token or "/" in token)
