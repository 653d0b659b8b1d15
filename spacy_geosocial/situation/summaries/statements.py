"""What a post states, as clean sentences: no "RT", link, trailing tag or cut-off end."""

import html
import re

from spacy_geosocial.situation.cues import DOUBTS, NEGATIONS, STATES, TURNING, is_number
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.pieces import Piece, balanced, ended, runs_of, text_of
from spacy_geosocial.situation.summaries.trimming import looks_cut, trimmed
from spacy_geosocial.situation.wording import plain_words
from spacy_geosocial.text.cleaning import tag_words
from spacy_geosocial.text.lexicon import english

MOST_CHARACTERS = 400  # of a longer post, the first sentences are taken
SHORTEST_CUT = 120  # characters: a shorter post has met no limit
NEARLY_FULL = range(125, 142)
LONGEST_REMARK = 3  # words, as in "So sad RT ..."
LIMITS = (range(138, 141), range(278, 281))  # a repost of such a length has been cut to fit

_QUOTING = re.compile(r"(?i:(?<![\w#])[RM]T\b[ :.\"“]{0,4}[@＠]\w+ ?:?)|^\s*RT\b(?! [a-z]):?|(?:[“\"]|^\s*)[@＠]\w+ ?:")
_CUT_MARK = re.compile(r"(?:…|\.{2,}|\[(?:…|\.{3})\]|\s\.)[\s.\"”]*$")
_STUMP = re.compile(r"\s(?:h|ht|htt|https?|v|vi|via|[#@＠]\w*|https?:\S*)\s*$")
_TAKING_BACK = NEGATIONS | {"but", "?"}


def own_extent(text: str) -> tuple[int, int]:
    """The part that the post asserts: its comment, which may take issue with what it quotes, or else that."""
    edges = [0, *(edge for mark in _QUOTING.finditer(text) for edge in mark.span()), len(text)]
    if len(edges) == 2 or (len(edges) == 4 and not edges[1]):
        return edges[-2], len(text)
    parts = [(start, end, plain_words(text[start:end])) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    *comments, quoted = [part for part in parts if part[2]] or parts
    for start, end, said in comments:
        if any(word in TURNING or is_number(word) for word in said) or len(said) > LONGEST_REMARK:
            return (start, end) if len(said) > 2 and DOUBTS.isdisjoint(said) else (0, 0)
    return quoted[:2]


def statement_of(digest: Digest) -> list[Piece]:
    """Empty where nothing whole is left, or where what is left out may deny the rest."""
    start, end = own_extent(digest.text)
    whole_end, is_cut = _whole_end(digest, start, end)
    runs = list(runs_of(digest.text, start, whole_end))
    kept: list[Piece] = []
    is_full = len(html.unescape(digest.text)) in NEARLY_FULL
    for run in runs:
        is_last = run is runs[-1] and not run.before_link
        pieces = trimmed(run, (is_cut and is_last) or (is_full and run.before_link and looks_cut(run.pieces)))
        is_a_sentence = sum(piece.text.isalnum() for piece in pieces) > 3 and not pieces[0].text.islower()
        if pieces and (is_a_sentence or not kept):
            kept = [*ended(kept), pieces[0]._replace(is_spaced=True), *pieces[1:]]
    kept = balanced(kept)
    if not any(piece.text[0].isalnum() for piece in kept):
        return []
    rest = plain_words(digest.text[kept[-1].end : end][:MOST_CHARACTERS])
    tags = [piece for run in runs for piece in run.pieces if piece.is_tag and piece not in kept]
    kept = [word for piece in _with_place(digest, kept, tags) for word in _spelt_out(digest, piece)]
    said = {*plain_words(digest.text[start : start + 2 * MOST_CHARACTERS]), *digest.wording[: MOST_CHARACTERS // 3]}
    in_tags = {word.lower() for tag in tags for word in tag_words(tag.text)}
    if (said & DOUBTS).difference(plain_words(text_of(kept))) or not _TAKING_BACK.isdisjoint([*rest[:4], *in_tags]):
        return []
    return ended(kept)


def _whole_end(digest: Digest, start: int, end: int) -> tuple[int, bool]:
    """Where the text ends, less the mark of a cut, and whether its last sentence is cut."""
    text = digest.text
    if (continued := text.find("(cont)", start, end)) >= 0:
        return min(continued, start + MOST_CHARACTERS), True
    if end - start > MOST_CHARACTERS:
        return start + MOST_CHARACTERS, True
    if end < len(text) or len(text) < SHORTEST_CUT or not text.strip():
        return end, False
    if mark := _CUT_MARK.search(text, max(start, end - 20)):
        stump = _STUMP.search(text, start, mark.start())
        is_whole = stump or text[: mark.start()].rstrip().endswith((".", "!", "?"))
        return (stump or mark).start(), not is_whole
    is_full = digest.is_repost and any(len(html.unescape(text)) in limit for limit in LIMITS)
    return end, is_full and text.split()[-1].isalnum()


def _with_place(digest: Digest, kept: list[Piece], tags: list[Piece]) -> list[Piece]:
    """A figure or a state whose place is given only as a tag gets it in brackets."""
    if not any(piece.text.isdecimal() or piece.text.lower() in STATES for piece in kept):
        return kept
    if any(piece.start < end and start < piece.end for start, end, _ in digest.places for piece in kept):
        return kept
    extents = {(start - 1, end) for start, end, place in digest.places if place}
    named = [tag for tag in tags if (tag.start, tag.end) in extents]
    if not named:
        return kept
    stop = len(kept) - kept[-1].ends_sentence
    opening, closing = (Piece(mark, kept[-1].end, kept[-1].end, mark == "(") for mark in "()")
    return [*kept[:stop], opening, named[0]._replace(is_spaced=False), closing, *kept[stop:]]


def _spelt_out(digest: Digest, piece: Piece) -> list[Piece]:
    """A tag as its words, where each is a plain word or a place. "#yycflood" is a name, and stays."""
    if not piece.is_tag:
        return [piece._replace(text=piece.text[0]) if piece.text[0] in "!?" else piece]
    spelt, start = list[Piece](), piece.start
    for word in tag_words(piece.text):
        start = digest.text.index(word, start)
        place = next((place for first, last, place in digest.places if place and first <= start < last), None)
        is_a_place = place is not None and word.lower() in place.name.lower().split()
        if not (
            is_a_place
            or (word == piece.text[1:] and not word.islower())
            or (len(word) > 2 and english().look_up(word.lower())[1])
        ):
            return [piece]
        text = word.capitalize() if is_a_place and word.islower() else word
        spelt.append(Piece(text, start, start := start + len(word), bool(spelt) or piece.is_spaced))
    return spelt
