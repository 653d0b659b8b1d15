"""Taking off a sentence's ends what is no part of it: labels, addressees, credits, tags, and a clause that is cut."""

import re

from spacy_geosocial.situation.cues import LABELS, TURNING, is_number, words
from spacy_geosocial.situation.summaries.pieces import Piece, Run
from spacy_geosocial.situation.summaries.tags import LEADING_ON
from spacy_geosocial.text.lexicon import english

SHORTEST_CUT = 80  # characters: dots after fewer are the author's own, unless they end half a word

_DOTS = ("…", "..")
_LABELS = LABELS | {"["}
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
    "via & if because in on during throughout despite amid towards toward against between until"
)
# These end a sentence well enough after a verb: "power is back on", "water is coming in".
_BEFORE_A_PARTICLE = re.compile(r"back|still|is|are|not|\w+(?:ing|ed|en)|hang|come|move|went|go|goes")
_POINTING = words("click check link go read visit see")
_BOUNDARIES = words(": ; - – — -- |")
_POLITE = words("please pls plz kindly")
_SHORT_WORDS = words("up us me it on in go so do be")
_DASHES = words("- – — -- |")
_AFTER_A_SUBJECT = re.compile(r"&|and|will|can|[a-z]{1,20}(?:s|ed)(?<!pls)(?<!this)(?<!thanks)(?<!yes)(?<!its)")
_AFTER_A_NOUN = words("of from on shows show")
_OPENERS = words("i we you it they he she the a an there this that please pls plz any do does my our hi hello")


def trimmed(run: Run, is_cut: bool, may_be_cut: bool) -> list[Piece]:
    pieces, points = _without_pleas(run.pieces), run.before_link
    while pieces and (count := _opening_noise(pieces)):
        pieces = pieces[count:]
    while pieces:
        dangles = (may_be_cut or run.before_link) and _dangles(pieces)
        if is_cut or dangles or (points and pieces[-1].text.lower() in _POINTING):
            pieces, is_cut, points = _whole_part(pieces), False, False
        elif count := _closing_noise(pieces):
            is_cut, pieces = _marks_a_cut(pieces, may_be_cut or run.before_link), pieces[:-count]
        else:
            break
    return pieces


def _without_pleas(pieces: list[Piece]) -> list[Piece]:
    """Less "please RT", and less all of a sentence such as "RT to spread the word"."""
    kept: list[Piece] = []
    is_skipping = False
    for index, piece in enumerate(pieces):
        following = "".join(piece.text for piece in pieces[index + 1 : index + 2])
        if piece.text.lower() in ("rt", "retweet") and (
            piece.text == "RT" or (kept and kept[-1].text.lower() in _POLITE)
        ):
            while kept and (kept[-1].text.lower() in _POLITE or kept[-1].text in ("&", "and", ",")):
                kept.pop()
            is_skipping = following.lower() in ("to", "if", "this", "and", "for")
        elif is_skipping:
            is_skipping = not (piece.ends_sentence or piece.text == ":")
        elif piece.is_word or not kept or kept[-1].is_word or kept[-1].end >= pieces[index - 1].end:
            kept.append(piece)
    return kept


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


def looks_cut(pieces: list[Piece], before_link: bool) -> bool:
    """For a post that fills its limit: a feed posts a headline, and as much of the story as fits before the link."""
    if len(pieces) < 8 or not before_link or pieces[-1].text.startswith(_DOTS) or pieces[-1].is_tag:
        return False
    boundary = _last_boundary(pieces[:-1])
    follows_a_headline = boundary > 3 and pieces[boundary].text == ":" and pieces[boundary + 1].text[0].isupper()
    has_a_stop = pieces[-1].text == "." and (pieces[-1].is_spaced or follows_a_headline)
    return has_a_stop or is_stump(pieces[-1 - pieces[-1].ends_sentence].text)


def is_stump(word: str) -> bool:
    """The start of a word that is cut."""
    if not word.isalpha() or word.isupper() or word in _SHORT_WORDS:
        return False
    return len(word) < 3 or (word.islower() and not _is_a_word(word))


def _is_a_word(text: str) -> bool:
    return english().look_up(text.lower())[1]


def _dangles(pieces: list[Piece]) -> bool:
    last, before = pieces[-1].text, pieces[-2].text if len(pieces) > 1 else ""
    if last == "." and before.islower():
        return _dangles(pieces[:-1])
    is_a_name = last.isupper() and len(last) < 3 and not before.isupper()  # "Zone A", "Salem, OR"
    is_a_particle = last.lower() in ("in", "on") and _BEFORE_A_PARTICLE.fullmatch(before.lower())
    return last.lower() in _DANGLING and not is_a_name and not is_a_particle


def _marks_a_cut(pieces: list[Piece], may_be_cut: bool) -> bool:
    if len(pieces) < 2 or not pieces[-1].text.startswith(_DOTS) or not pieces[-2].text.isalnum():
        return False
    is_long = may_be_cut and pieces[-1].end - pieces[0].start >= SHORTEST_CUT
    return is_long or not (pieces[-1].is_spaced or _is_a_word(pieces[-2].text) or pieces[-2].text.istitle())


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
    is_signed = first.text in "-−+<>~≠" and following[:1].isdigit() and not pieces[1].is_spaced
    if not first.is_word and first.text not in "\"“'‘($£€₹[" and not is_signed:
        return 1
    # It may be the subject: "#Brisbane river is rising", "@RedCross needs blood".
    if first.is_handle and not _AFTER_A_SUBJECT.fullmatch(following):
        return 1
    goes_on = following[:1].islower() and following not in _OPENERS
    is_a_label = first.text[1:].lower() in _LABELS and following not in _AFTER_A_NOUN
    if first.is_tag and (is_a_label or not goes_on):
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
    if last.text in "-−" and not last.is_spaced and before in ("a", "b", "ab", "o"):  # a blood group
        return 0
    if not last.is_word:
        return int(last.text[0] not in "]\"”'’%+" or not before[-1].isalnum() or before[0] in "#@")
    for count in range(min(4, len(pieces)), 0, -1):
        is_set_off = count == len(pieces) or not pieces[-count - 1].is_word or pieces[-count - 1].is_tag
        if (is_set_off or last.is_handle or last.text == "RT") and _SIGN_OFF.fullmatch(
            " ".join(piece.text.lower() for piece in pieces[-count:])
        ):
            return count
    return int(before not in LEADING_ON) if last.is_tag or last.is_handle else _credit(pieces)


def _credit(pieces: list[Piece]) -> int:
    """As in "- Houston Chronicle" and "| VIDEO"."""
    boundary = _last_boundary(pieces)
    credit = [piece.text.lower() for piece in pieces[boundary + 1 :]]
    is_signature = len(pieces) > 3 and pieces[-2].text == "-" and pieces[-2].is_spaced and not pieces[-1].is_spaced
    if is_signature and len(pieces[-1].text) == 2 and pieces[-1].text.isalpha() and pieces[-1].text.isupper():
        return 1
    if boundary > 2 and pieces[boundary].ends_sentence and _LABELS.issuperset(credit):
        return len(credit)
    if boundary < 3 or pieces[boundary].text not in _DASHES or not 0 < len(credit) < 5:
        return 0
    is_plain = not any(word in TURNING or is_number(word) for word in credit)
    return len(credit) if is_plain and (credit[-1] in _LABELS or credit[-1] in _OUTLETS) else 0
