"""What a post states, as clean sentences: no "RT", link, trailing tag or cut-off end."""

import html
import re

from spacy_geosocial.situation.cues import HEDGES, NEGATIONS, TURNING, is_doubted, is_number, words
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.pieces import Piece, Run, balanced, ended, runs_of
from spacy_geosocial.situation.summaries.tags import spelt_out, with_aside, with_last_words
from spacy_geosocial.situation.summaries.trimming import is_stump, looks_cut, trimmed
from spacy_geosocial.situation.wording import plain_words

MOST_CHARACTERS = 600  # of a longer post, the first sentences are taken
SHORTEST_CUT = 120  # characters: a shorter post has met no limit
NEARLY_FULL = (range(125, 142), range(270, 282))
FULL = (range(138, 141), range(278, 281))  # a repost of such a length has been cut to fit

_QUOTING = re.compile(
    r"^RT (?=[@＠]\w+ (?:needs|is|has|will) )"
    r"|(?i:(?<![\w#])(?<!please )(?<!pls )[RM]T\b[ :.\"“]{0,4}[@＠]\w+ ?:?)|^\s*RT\b(?! [a-z]):?"
    r"|(?:[“\"]|^\s*)[@＠]\w+ ?:"
)
_CUT_MARK = re.compile(r"(?:…|\.{2,}|\[(?:…|\.{3})\]|\s\.)[\s.\"”]*$")
_STUMP = re.compile(r"\s(?:h|ht|htt|https?|v|vi|via|[#@＠]\w*|https?:\S*)\s*$")
_TAKING_BACK = NEGATIONS | {"but", "?"}
_DISMISSING = words("nope nah bullshit bs rubbish nonsense old outdated lol")
_UPDATING = (TURNING - HEDGES) | words("down back now update")


def own_extent(text: str) -> tuple[int, int]:
    """The part that the post asserts: what it quotes, unless its comment takes issue with that."""
    edges = [0, *(edge for mark in _QUOTING.finditer(text) for edge in mark.span()), len(text)]
    if len(edges) == 2 or (len(edges) == 4 and not edges[1]):
        return edges[-2], len(text)
    parts = [(start, end, plain_words(text[start:end])) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    *comments, quoted = [part for part in parts if part[2]] or parts
    for start, end, said in comments:
        if is_doubted(said) or not _DISMISSING.isdisjoint(said[:2]):
            return 0, 0
        if any(word in _UPDATING or is_number(word) for word in said):
            return (start, end) if len(said) > 2 else (0, 0)
    return quoted[:2]


def statement_of(digest: Digest) -> list[Piece]:
    """Empty where nothing whole is left, or where what is left out may deny the rest."""
    text = digest.text
    start, end = own_extent(text)
    length = len(html.unescape(text))
    is_nearly_full = any(length in limit for limit in NEARLY_FULL)
    whole_end, is_cut = _whole_end(digest, start, end, length)
    runs = list(runs_of(text, start, whole_end))
    kept: list[Piece] = []
    for number, (pieces, before_link) in enumerate(runs):
        is_last = number == len(runs) - 1 and not before_link
        is_run_cut = (is_cut and is_last) or (is_nearly_full and looks_cut(pieces, before_link))
        own = trimmed(Run(with_last_words(digest, pieces), before_link), is_run_cut, may_be_cut=is_nearly_full)
        if not kept or sum(piece.text.isalnum() for piece in own) > 3:
            kept = _continued(kept, own, runs[number - 1].pieces) if kept else own
    kept = balanced(kept)
    if not any(piece.text[0].isalnum() for piece in kept):
        return []
    rest = plain_words(text[kept[-1].end : end][:MOST_CHARACTERS].partition("#")[0])
    used = {piece.start - offset for piece in kept for offset in (0, 1)}
    tags = [piece for run in runs for piece in run.pieces if piece.is_tag and piece.start not in used]
    is_shown = is_doubted([piece.text.lower() for piece in kept])
    if (is_doubted(digest.wording[: MOST_CHARACTERS // 3]) and not is_shown) or not _TAKING_BACK.isdisjoint(rest[:4]):
        return []
    return ended([word for piece in with_aside(digest, kept, tags) for word in _written(digest, piece)])


def _continued(kept: list[Piece], more: list[Piece], run_before: list[Piece]) -> list[Piece]:
    """What follows a link is a new sentence, or the rest of one that was kept whole."""
    more = [more[0]._replace(is_spaced=True), *more[1:]]
    if not more[0].text.islower():
        return ended(kept) + more
    return kept + more if kept[-1].end == run_before[-1].end else kept


def _written(digest: Digest, piece: Piece) -> list[Piece]:
    if piece.is_tag:
        return spelt_out(digest, piece)
    if piece.text in (".", ","):
        return [piece._replace(is_spaced=False)]
    return [piece._replace(text=piece.text[0]) if piece.text[0] in "!?" else piece]


def _whole_end(digest: Digest, start: int, end: int, length: int) -> tuple[int, bool]:
    """Where the text ends, less the mark of a cut, and whether its last sentence is cut."""
    text = digest.text
    if (continued := text.find("(cont)", start, end)) >= 0:
        return min(continued, start + MOST_CHARACTERS), True
    if end - start > MOST_CHARACTERS:
        window = text[start : start + MOST_CHARACTERS]
        if re.search(r"[.!?]\s", window):
            return start + MOST_CHARACTERS, True
        return start + max(map(window.rfind, (", ", " and ", " so ", " please ")), default=0), False
    if end < len(text) or len(text) < SHORTEST_CUT or not text.strip():
        return end, False
    if mark := _CUT_MARK.search(text, max(start, end - 20)):
        stump, said = _STUMP.search(text, start, mark.start()), text[: mark.start()].rstrip()
        has_met_a_limit = digest.is_repost or any(length in limit for limit in NEARLY_FULL)
        is_cut = has_met_a_limit or is_stump(said.rpartition(" ")[2])
        return (stump or mark).start(), is_cut and not stump and not said.endswith((".", "!", "?"))
    return end, digest.is_repost and any(length in limit for limit in FULL) and text.split()[-1].isalnum()
