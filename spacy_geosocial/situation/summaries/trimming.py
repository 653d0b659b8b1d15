"""Taking off a sentence's ends what is no part of it: labels, addressees, credits, tags, and a clause that is cut."""

import re

from spacy_geosocial.situation.cues import DOUBTS, TURNING, is_number, words
from spacy_geosocial.situation.summaries.pieces import Piece, Run
from spacy_geosocial.text.lexicon import english

SHORTEST_CUT = 80  # characters: dots after fewer are the author's own, unless they end half a word

_DOTS = ("…", "..")
_LABELS = words(
    "breaking news update updates updated video videos photo photos pic pics picture pictures watch live latest just "
    "in new developing exclusive more read blog post fyi icymi gallery top story ["
)
_OUTLETS = words(
    "times herald chronicle tribune journal daily online reuters guardian telegraph today press express mail cnn bbc "
    "ap afp star sun globe independent observer gazette tv radio youtube"
)
_SIGN_OFF = re.compile(
    r"(?:(?:pls|plz|please|kindly) )?(?:rt|retweet)(?: (?:pls|plz|please|this))?|(?:pls|plz|please) share"
    r"|(?:via|cc|ht|h / t)(?: :)?(?: @?\w+)?|(?:read|see) more|more(?: info| details)?|details(?: soon)?|full story"
)
_DANGLING = words(
    "a an the of to at for from by with and or but as into near about than is are was were has their our your my its "
    "via & if because in on"
)
# These end a sentence well enough after a verb: "power is back on", "water is coming in".
_BEFORE_A_PARTICLE = re.compile(r"back|still|is|are|\w+ing|hang|come|move|went|go|goes|caved")
_POINTING = words("here click check link go read visit see")
_LEADING_ON = (_DANGLING - {"via"}) | words(
    "typhoon hurricane cyclone storm hits north south east west northern southern eastern western central across "
    "after during over off around toward towards not no be been"
)
_BOUNDARIES = words(": ; - – — -- |")
_DASHES = words("- – — -- |")
_AFTER_A_SUBJECT = re.compile(r"&|and|will|can|[a-z]{1,20}(?:s|ed)(?<!pls)(?<!this)(?<!thanks)(?<!yes)(?<!its)")
_OPENERS = words("i we you it they he she the a an there this that please pls plz any do does my our hi hello")


def trimmed(run: Run, is_cut: bool) -> list[Piece]:
    pieces, points = run
    while pieces and (count := _opening_noise(pieces)):
        pieces = pieces[count:]
    while pieces:
        if is_cut or _dangles(pieces) or (points and pieces[-1].text.lower() in _POINTING):
            pieces, is_cut, points = _whole_part(pieces), False, False
        elif count := _closing_noise(pieces):
            is_cut, pieces = _marks_a_cut(pieces), pieces[:-count]
        else:
            break
    plea = next((index for index, piece in enumerate(pieces) if piece.text == "RT"), None)
    return pieces if plea is None else trimmed(Run(pieces[: plea + 1], False), is_cut=True)


def _whole_part(pieces: list[Piece]) -> list[Piece]:
    """Up to the last sentence's end or, failing that, the headline's. A name or a label alone is nothing."""
    kept = pieces[: _last_boundary(pieces[:-1]) + 1]
    if kept and not kept[-1].ends_sentence:
        boundary = _last_boundary(kept[:-1])
        # A dateline, or the outlet's name again.
        is_scrap = boundary > 3 and len(kept) - boundary < 9 and pieces[boundary].text == ":"
        kept = kept[: boundary + 1] if is_scrap and not any(piece.text.islower() for piece in kept[boundary:]) else kept
        kept = kept[:-1] if sum(piece.is_word for piece in kept) > 3 else []
    return kept


def looks_cut(pieces: list[Piece]) -> bool:
    """For a post that fills its limit: a feed posts a headline, and as much of the story as fits before the link."""
    if len(pieces) < 8 or pieces[-1].text.startswith(_DOTS) or pieces[-1].is_tag:
        return False
    boundary = _last_boundary(pieces[:-1])
    follows_a_headline = boundary > 3 and pieces[boundary].text == ":" and pieces[boundary + 1].text[0].isupper()
    last = pieces[-1 - pieces[-1].ends_sentence].text
    is_a_stump = (
        last.isalpha()
        and (len(last) < 3 or not _is_a_word(last))
        and not last.isupper()
        and (last.islower() or len(last) < 3)
    )
    return is_a_stump or (pieces[-1].text == "." and (pieces[-1].is_spaced or follows_a_headline))


def _is_a_word(text: str) -> bool:
    return english().look_up(text.lower())[1]


def _dangles(pieces: list[Piece]) -> bool:
    last, before = pieces[-1].text, pieces[-2].text if len(pieces) > 1 else ""
    if last == "." and before.islower():
        return _dangles(pieces[:-1])
    is_a_name = last.isupper() and len(last) < 3 and not before.isupper()  # "Zone A", "Salem, OR"
    is_a_particle = last.lower() in ("in", "on") and _BEFORE_A_PARTICLE.fullmatch(before.lower())
    return last.lower() in _DANGLING and not is_a_name and not is_a_particle


def _marks_a_cut(pieces: list[Piece]) -> bool:
    if len(pieces) < 2 or not pieces[-1].text.startswith(_DOTS) or not pieces[-2].text.isalnum():
        return False
    return pieces[-1].end - pieces[0].start >= SHORTEST_CUT or not (pieces[-1].is_spaced or _is_a_word(pieces[-2].text))


def _last_boundary(pieces: list[Piece]) -> int:
    def parts(index: int) -> bool:
        piece, before = pieces[index], pieces[index - 1].text
        is_hyphen = piece.text == "-" and not piece.is_spaced
        is_abbreviation = piece.text == "." and len(before) < 4 and before.istitle()
        is_mark = piece.text in _BOUNDARIES or piece.ends_sentence or piece.text.startswith(_DOTS)
        return is_mark and not is_hyphen and not is_abbreviation

    return next(filter(parts, reversed(range(len(pieces)))), -1)


def _opening_noise(pieces: list[Piece]) -> int:
    first, following = pieces[0], pieces[1].text if len(pieces) > 1 else ""
    is_signed = first.text in "-+<>~" and following[:1].isdigit() and not pieces[1].is_spaced
    if not first.is_word and first.text not in "\"“'‘($£€₹[" and not is_signed:
        return 1
    # It may be the subject: "#Brisbane river is rising", "@RedCross needs blood".
    if first.is_handle and not _AFTER_A_SUBJECT.fullmatch(following):
        return 1
    goes_on = following[:1].islower() and following not in _OPENERS
    if first.text == "RT" and not following.islower():
        return 1
    if first.is_tag and (first.text[1:].lower() in _LABELS or not goes_on):
        return 1
    count = next((n for n, piece in enumerate(pieces) if piece.text.lower().lstrip("#") not in _LABELS), 0)
    return count + 1 if count and (pieces[count].text in _BOUNDARIES or pieces[count].text == "]") else 0


def _closing_noise(pieces: list[Piece]) -> int:
    last, before = pieces[-1], pieces[-2].text.lower() if len(pieces) > 1 else "."
    if last.text == ")":
        opening = max((index for index, piece in enumerate(pieces) if piece.text == "("), default=len(pieces) - 1)
        inside = " ".join(piece.text.lower() for piece in pieces[opening + 1 : -1])
        if inside in _OUTLETS:  # a dateline, whose story is cut off
            return len(pieces) - 1 - max(_last_boundary(pieces), opening - 5)
        is_credit = inside in _LABELS or inside.startswith("@") or _SIGN_OFF.fullmatch(inside) or not inside
        return len(pieces) - opening if is_credit else 0
    if last.ends_sentence:
        return int(len(pieces) < 2 or (last.text != "?" and bool(_closing_noise(pieces[:-1][-40:]))))
    if not last.is_word:
        return int(last.text[0] not in "]\"”'’%+" or not before[-1].isalnum() or before[0] in "#@")
    for count in range(min(4, len(pieces)), 0, -1):
        is_set_off = count == len(pieces) or not pieces[-count - 1].is_word or pieces[-count - 1].is_tag
        if (is_set_off or last.is_handle or last.text == "RT") and _SIGN_OFF.fullmatch(
            " ".join(piece.text.lower() for piece in pieces[-count:])
        ):
            return count
    return int(not _is_last_word(last, before)) if last.is_tag or last.is_handle else _credit(pieces)


def _is_last_word(tag: Piece, before: str) -> bool:
    word = tag.text[1:].lower()
    is_wanted = before in ("need", "needs") and _is_a_word(word)
    return before in _LEADING_ON or is_wanted or (tag.is_tag and word in TURNING - DOUBTS and before.isalpha())


def _credit(pieces: list[Piece]) -> int:
    """As in "- Houston Chronicle" and "| VIDEO"."""
    boundary = _last_boundary(pieces)
    credit = [piece.text.lower() for piece in pieces[boundary + 1 :]]
    if boundary < 3 or pieces[boundary].text not in _DASHES or not 0 < len(credit) < 5:
        return 0
    is_plain = not any(word in TURNING or is_number(word) for word in credit)
    return len(credit) if is_plain and (credit[-1] in _LABELS or credit[-1] in _OUTLETS) else 0
