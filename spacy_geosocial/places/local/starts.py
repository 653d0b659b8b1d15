"""Where in a post one of a region's names may begin. Nearly every token is passed over by its flags alone."""

from collections.abc import Sequence

from spacy_geosocial.gazetteer.matcher import is_address
from spacy_geosocial.gazetteer.regions.wording import DIRECTIONS, SITES, SPELLINGS, STREET_TYPES
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.local.neighbours import CROSSES
from spacy_geosocial.places.local.odds import A_CITYS_NAMES, ROLES, Odds
from spacy_geosocial.places.local.reading import INNER_MARKS, NameReader

_BEGINS, _IS_NAME, _STANDS_ALONE, _CONTINUES, _IS_CUE, _JOINS, _ENDS_NAMES, _LEADS = (1 << bit for bit in range(8))
_FLAGS_OF_WORD = {
    **{word: _IS_CUE for word, role in ROLES.items() if role == "road" or word == "of"},
    **dict.fromkeys([*CROSSES, ",", "or", "the"], _JOINS),
    **{word: _IS_CUE | _LEADS for word, role in ROLES.items() if role in ("along", "at")},
    **{word: _ENDS_NAMES for word, short in SPELLINGS.items() if short in STREET_TYPES or short in SITES},
    **{word: _IS_CUE for word, short in SPELLINGS.items() if short in DIRECTIONS},
    **{word: _BEGINS for word, short in SPELLINGS.items() if short.endswith("0")},  # "twenty-first"
    **dict.fromkeys([*INNER_MARKS - {"#"}, ".", "th", "nd"], _CONTINUES),
}


class Starts:
    def __init__(self, readers: list[NameReader], odds: Odds) -> None:
        self._readers = readers
        self._word = odds.word
        self._flags = Memo(self._flags_of).__getitem__

    def __call__(self, tokens: Sequence[str]) -> dict[int, bool]:
        """Each with whether the words around say that a place is meant, so that it may be misspelt."""
        flags, starts = [*map(self._flags, tokens), 0, 0], dict[int, bool]()
        for index in [index for index, flag in enumerate(flags) if flag & (_BEGINS | _ENDS_NAMES | _LEADS)]:
            flag, following = flags[index], flags[index + 1]
            may_begin = flag & _BEGINS and (following & _CONTINUES or flag & _STANDS_ALONE or _has_cue(flags, index))
            # After a street, "n" is "and".
            if may_begin and not (tokens[index] == "n" and flags[index - 1] & _ENDS_NAMES):
                starts.setdefault(index, False)
            if flag & _ENDS_NAMES:
                for start in range(index - 1, max(index - 4, -1), -1):
                    if self._word(tokens[start]).role not in (None, "possessive"):
                        break
                    starts[start] = True
            # A link, a number or a word such as "the" is no misspelt name.
            if flag & _LEADS and index + 1 < len(tokens) and not following & _JOINS and tokens[index + 1].isalpha():
                first = self._word(tokens[index + 1])
                if first.role is None and (first.is_capitalised or not first.in_dictionary):
                    starts[index + 1] = True
        return starts

    def _flags_of(self, token: str) -> int:
        if is_address(token):
            return 0
        flags = _FLAGS_OF_WORD.get(token.lower(), 0) | _IS_CUE * token[0].isdigit()
        for reader in self._readers:
            if reader.may_know(token) and reader.readings(token):
                flags |= _CONTINUES | _BEGINS * reader.begins_name(token)
                if token.lower() in ROLES or not reader.is_name(token):
                    continue
                is_word = token.islower() and self._word(token).in_dictionary
                if not is_word and len(token) > 1 + token.isdigit():
                    flags |= _IS_NAME | _STANDS_ALONE
                elif not is_word or reader.region.model.log_names < A_CITYS_NAMES + 1:
                    flags |= _IS_NAME
        return flags


def _has_cue(flags: list[int], index: int) -> bool:
    """Whether an ordinary word that is also a name follows an "on", say, or is joined to another name."""
    return bool(flags[index] & _IS_NAME) and any(
        flags[index + side] & _IS_CUE
        or (flags[index + side] & _JOINS and flags[index + 2 * side] & (_IS_NAME | _ENDS_NAMES | _LEADS))
        for side in (-1, 1)
    )
