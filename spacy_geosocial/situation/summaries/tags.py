"""Hashtags as words: those that are part of a sentence, and those beside it that change what it says."""

from collections.abc import Sequence
from itertools import takewhile

from spacy_geosocial.situation.cues import DOUBTS, HEDGES, TURNING, words
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.pieces import Piece
from spacy_geosocial.text.cleaning import tag_words
from spacy_geosocial.text.lexicon import english

LEADING_ON = words(
    "a an the of to at for from by with and or as into near about is are was were has have their our your my its & "
    "in on north south east west northern southern eastern western central across after during over off around "
    "toward towards not no be been typhoon hurricane cyclone storm"
)
_WANTING = words("need needs needed want wants send bring donate without")
_NUMBERED = words("apartment apt unit flat room floor house route highway gate zone ward signal")
_REACHING = words("hit hits reach reached reaches strikes struck nears batters leaving evacuate")
_TELLING = (TURNING - HEDGES) | words("drowned killed injured died full sos")


def _is_plain(word: str) -> bool:
    return len(word) > 2 and english().look_up(word.lower())[1]


def _is_place(digest: Digest, tag: Piece) -> bool:
    return any((start - 1, end) == (tag.start, tag.end) for start, end, _ in digest.places)


def _tells(tag: Piece) -> bool:
    return not _TELLING.isdisjoint(map(str.lower, tag_words(tag.text)))


def with_last_words(digest: Digest, pieces: list[Piece]) -> list[Piece]:
    """The tags after a sentence that end it become words: "we need #water #food", "floods reach #Banff"."""
    first = len(pieces) - len(list(takewhile(lambda piece: piece.is_tag or not piece.is_word, reversed(pieces))))
    if not 0 < first < len(pieces) or not pieces[first].is_tag:
        return pieces
    before, tag = pieces[first - 1].text.lower(), pieces[first]
    tags = list(takewhile(lambda piece: piece.is_tag, pieces[first:]))
    if before in _WANTING:
        own = list(takewhile(lambda piece: _is_plain(piece.text[1:]), tags))
    elif _is_place(digest, tag) and before in LEADING_ON | _REACHING:
        own = list(takewhile(lambda piece: _is_place(digest, piece), tags))
    else:
        is_predicate = _tells(tag) and _is_plain(tag.text[1:]) and tag.text[1:].lower() not in DOUBTS
        own = tags[: before in LEADING_ON or before in _NUMBERED or is_predicate]
    return [*pieces[:first], *_listed(digest, own), *pieces[first + len(own) :]]


def _listed(digest: Digest, tags: Sequence[Piece]) -> list[Piece]:
    listed: list[Piece] = []
    for tag in tags:
        listed += [Piece(",", tag.start, tag.start, False)] if listed else []
        listed += spelt_out(digest, tag._replace(is_spaced=True), always=True)
    return listed


def with_aside(digest: Digest, kept: list[Piece], tags: Sequence[Piece]) -> list[Piece]:
    """In brackets: tags of a state or a need, a place that heads the post, and the place of a figure or state."""
    named = [place for start, _, place in digest.places if kept[0].start <= start < kept[-1].end]
    is_fact = not named and any(piece.text.isdecimal() or piece.text.lower() in _TELLING for piece in kept)
    # Feeds tag every story with their own country.
    narrower = {
        start - 1
        for start, _, place in digest.places
        if place and all(other and other != place and other.country == place.country for other in named)
    }
    places = [tag for tag in tags if tag.start in narrower and _is_place(digest, tag)]
    placing = [tag for tag in places if is_fact or tag.start < kept[0].start][:1]
    is_a_request = any(piece.text.lower() in ("need", "needs") for piece in kept)
    telling = [tag for tag in tags if _tells(tag) or (is_a_request and tag.text.islower() and _is_plain(tag.text[1:]))]
    aside = _listed(digest, list(dict.fromkeys(telling + placing))[:4])
    if not aside:
        return kept
    stop = len(kept) - kept[-1].ends_sentence
    opening, closing = (Piece(mark, kept[-1].end, kept[-1].end, mark == "(") for mark in "()")
    return [*kept[:stop], opening, aside[0]._replace(is_spaced=False), *aside[1:], closing, *kept[stop:]]


def spelt_out(digest: Digest, tag: Piece, always: bool = False) -> list[Piece]:
    """Its words, where each is a plain word or a place. "#yycflood" is a name, and stays whole."""
    spelt, start = list[Piece](), tag.start
    for word in tag_words(tag.text):
        start = digest.text.index(word, start)
        place = next((place for first, last, place in digest.places if place and first <= start < last), None)
        is_a_place = place is not None and word.lower() in place.name.lower().split()
        is_a_name = word == tag.text[1:] and not word.islower()
        if not (is_a_place or is_a_name or _is_plain(word) or word.lower() in _TELLING or word.lower() == "a"):
            return [Piece(tag.text[1:], tag.start + 1, tag.end, tag.is_spaced)] if always else [tag]
        text = word.capitalize() if is_a_place and word.islower() else word
        spelt.append(Piece(text, start, start := start + len(word), bool(spelt) or tag.is_spaced))
    return spelt
