"""How names are compared: blind to case, accents and punctuation."""

import re
import unicodedata
from enum import IntEnum
from itertools import accumulate

# Letters that Unicode does not decompose, and the marks inside a word that people often leave out.
_PLAIN = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "ı": "i",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
        "ə": "e",
        "&": " and ",
    }
    | dict.fromkeys("'’‘`ʻʼʾʿ")
    | dict.fromkeys(map(chr, range(0x300, 0x370)))
)
_ASCII_WORD = re.compile(r"[a-z0-9]+")
CUT_BITS = 32


class Role(IntEnum):
    """How a name belongs to its place, the strongest first."""

    OWN = 0
    COMMON = 1  # a nickname, an English form, a name less its "County"
    CODE = 2  # in capitals, it means the place: "TX", "YYC"
    ALTERNATE = 3  # another language's, or a former name


def fold(text: str) -> list[str]:
    """The plain words of a name: "Port-au-Prince" is port, au, prince."""
    text = text.replace("&amp;", "&")  # as Twitter's exports write it
    if text.isascii():
        plain = text.lower()
        return plain.split() if plain.replace(" ", "").isalnum() else _ASCII_WORD.findall(plain.translate(_PLAIN))
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    # Vowel signs of Indic scripts are marks, and part of the word. An emoji's selector is a mark too.
    return "".join(c if unicodedata.category(c)[0] in "LNM" and c != "\ufe0f" else " " for c in plain).split()


def key_of(text: str) -> str:
    """What a name is stored under. It has no spaces, so that "NewZealand" and "#newzealand" find it too."""
    return "".join(fold(text))


def cuts_of(words: list[str]) -> int:
    """A bit for each position in a key at which a new word starts. They keep "to go" from matching Togo."""
    return sum(1 << position for position in accumulate(map(len, words[:-1])) if position < CUT_BITS)
