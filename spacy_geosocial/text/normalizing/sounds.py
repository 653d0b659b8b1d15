"""Spellings that sound alike."""

import re
from collections.abc import Iterator
from itertools import groupby, product

MOST_STRETCHES = 4
_DIGITS = {
    "0": ("o",),
    "1": ("one", "i"),
    "2": ("to",),
    "3": ("e",),
    "4": ("for", "fore"),
    "8": ("ate", "eat", "aight"),
}
_SOUNDS = {
    "ph": "f",
    "ck": "k",
    "ce": "se",
    "ci": "si",
    "cy": "sy",
    "ch": "ch",
    "ght": "t",
    "ng": "n",
    "kn": "n",
    "wr": "r",
    "c": "k",
    "q": "k",
    "x": "ks",
    "z": "s",
}
_SOUND = re.compile("|".join(_SOUNDS))
_SILENT = re.compile(r"(?<=.)[aeiouyw']|(?<=[^cst])h")
STRETCH = re.compile(r"([a-z])\1\1")
_REPEAT = re.compile(r"(.)\1+")
# How people write an ending or a beginning, and how the dictionary has it.
_RESPELLINGS = [
    (re.compile(written), standard)
    for written, standard in (("[ie]?n'?$", "ing"), ("z$", "s"), ("ah?(s?)$", r"er\1"), ("^d", "th"), ("x$", "ks"))
]
_BRITISH = [
    (re.compile(written), standard)
    for written, standard in (
        ("(?<=...)our", "or"),
        ("(?<=...)is(?=e[sd]?$|ing$|ations?$)", "iz"),
        ("(?<=..[tb])re(?=s?$)", "er"),
        ("(?<=...e)ll(?=ed$|ing$|ers?$|ous$)", "l"),
    )
]


def sound_of(word: str) -> str:
    """Its consonants, as they are said: "tommorow" and "tmrw" are both "tmr"."""
    return squeezed(_SILENT.sub("", _SOUND.sub(lambda match: _SOUNDS[match[0]], word)))


def squeezed(word: str) -> str:
    return _REPEAT.sub(r"\1", word)


def unstretched(word: str) -> list[str]:
    """With each run of a letter cut to one or two. The shortest comes first."""
    if not _REPEAT.search(word):
        return []
    runs = [(letter, len(list(run))) for letter, run in groupby(word)]
    longest = sorted(range(len(runs)), key=lambda number: -runs[number][1])[:MOST_STRETCHES]
    choices = [
        (letter, letter * 2) if size > 1 and number in longest else (letter,)
        for number, (letter, size) in enumerate(runs)
    ]
    return [form for form in map("".join, product(*choices)) if form != word]


def with_digits_said(word: str) -> list[str]:
    """ "gr8" may be "grate" or "great"."""
    if not 0 < sum(map(str.isdigit, word)) < 3:
        return []
    return list(map("".join, product(*(_DIGITS.get(character, (character,)) for character in word))))


def respellings(word: str) -> Iterator[str]:
    return (pattern.sub(standard, word) for pattern, standard in _RESPELLINGS if pattern.search(word))


def american(word: str) -> Iterator[str]:
    return (pattern.sub(standard, word) for pattern, standard in _BRITISH if pattern.search(word))
