"""Between a text with marks, and tokens with tags."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

from spacy.language import Language

from spacy_geosocial.training.formats.marked import Mark, Marked, spaced

SCHEMES = ("iob1", "iob2", "bilou")
_CLOSING = re.compile(r"[.,!?:;)%…]+|['’](?:s|m|d|re|ve|ll)|n['’]t", re.IGNORECASE)
_OPENING = ("#", "@", "(", "$")
# E, S and M are other schemes' letters for L, U and I.
_TAG = re.compile(r"O|([BILUESM])[-_](\S.*)", re.IGNORECASE)
_WORD = re.compile(r"\S+")
_HASHTAG = re.compile(r"#\w+")


def is_tag(tag: str) -> bool:
    return _TAG.fullmatch(tag) is not None


def spans_of(tags: Iterable[str]) -> list[Mark]:
    """In tokens. One reading serves IOB1, IOB2 and BILOU: a tag goes on with a span only if one like it is open."""
    spans: list[Mark] = []
    open_label = None
    for position, tag in enumerate(tags):
        letter, label = tag[0].upper(), tag[2:]
        if letter in "IMLE" and label == open_label:
            spans[-1] = spans[-1]._replace(end=position + 1)
        elif label:
            spans.append(Mark(position, position + 1, label))
        open_label = label if letter in "BIM" else None
    return spans


def tags_of(length: int, spans: Iterable[Mark], scheme: str) -> list[str]:
    tags, before = ["O"] * length, None
    for start, end, label in spans:
        letters = ["I"] * (end - start)
        if scheme != "iob1" or before == (start, label):
            letters[0] = "B"
        if scheme == "bilou":
            letters[-1] = "L" if end - start > 1 else "U"
        tags[start:end], before = [f"{letter}-{label}" for letter in letters], (end, label)
    return tags


def from_words(words: Iterable[str], spans: Iterable[Mark], where: str) -> Marked:
    """The tokens are joined again much as they were typed."""
    text, tokens, glued = "", [], True
    for word in words:
        if word:
            text += word if glued or _CLOSING.fullmatch(word) else f" {word}"
            glued = word in _OPENING
        tokens.append((len(text) - len(word), len(text)))
    marks = [Mark(tokens[start][0], tokens[end - 1][1], label) for start, end, label in spans]
    return Marked(text, marks, where=where, tokens=tokens)


def to_words(post: Marked, nlp: Language, reserved: re.Pattern[str]) -> tuple[list[str], list[Mark]]:
    """The post's own tokens or else ours, cut wherever a mark or white space begins or ends; and its marks in them.

    A hashtag stays whole if it can, since its words would not be joined again. What the format has `reserved` is cut.
    """
    post = post._replace(text=spaced(post.text))
    cuts = {edge for token in post.tokens for edge in token}
    if not cuts:
        cuts = {token.idx for token in nlp.make_doc(post.text)}
        cuts -= {inner for tag in _HASHTAG.finditer(post.text) for inner in range(tag.start() + 1, tag.end())}
    cuts |= {edge for word in _WORD.finditer(post.text) for edge in word.span()}
    cuts |= {edge for mark in post.marks for edge in (mark.start, mark.end)}
    cuts |= {match.start() + 1 for match in reserved.finditer(post.text)}
    tokens = [(start, end) for start, end in pairwise(sorted(cuts)) if not post.text[start].isspace()]
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    spans = [Mark(bisect_left(starts, a), bisect_right(ends, b), one_word(label)) for a, b, label in post.marks]
    return [post.text[start:end] for start, end in tokens], spans


def one_word(label: str) -> str:
    """As the formats need it that part their fields by white space, or by OpenNLP's signs."""
    return re.sub(r"[\s:>]", "_", label)
