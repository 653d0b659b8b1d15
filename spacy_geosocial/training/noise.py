"""Invented slips, stretches and run-together words. The labelled posts have too few of each."""

import random
from collections.abc import Iterator

from spacy_geosocial.text.normalizing.usage import Standing, usage

LEAST_LETTERS = 7  # a shorter word is as often a name or another language's
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_BESIDE = {key: row[max(at - 1, 0) : at] + row[at + 1 : at + 2] for row in _KEY_ROWS for at, key in enumerate(row)}


def noisy_words(sentences: list[list[str]], count: int, seed: int) -> Iterator[tuple[str, str]]:
    """Each with what it was made from. None is a word that anyone is known to use much."""
    draw = random.Random(seed)
    while count:
        sentence = draw.choice(sentences)
        start, size = draw.randrange(len(sentence)), draw.choices((1, 3), (0.93, 0.07))[0]
        words = [word.lower() for word in sentence[start : start + size]]
        if not all(
            word.isascii() and word.isalpha() and usage().of(word).standing == Standing.STANDARD for word in words
        ):
            continue
        noisy = "".join(words) if len(words) > 1 else _slipped(words[0], draw)
        is_long = len("".join(words)) >= LEAST_LETTERS + 2 * (len(words) > 1)
        is_stretched = len(words[0]) > 2 and len(noisy) > len("".join(words)) + 1
        if (is_long or is_stretched) and not usage().of(noisy).standing and usage().of(noisy).zipf < 2.8:
            count -= 1
            yield noisy, " ".join(words)


def _slipped(word: str, draw: random.Random) -> str:
    at = draw.randrange(len(word) > 1, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    return draw.choice(
        [
            *[head + tail] * 3,
            head + tail[:1] + letter + tail[1:],
            head + letter * 2 + tail,
            head + letter * draw.randint(3, 6) + tail,
            head + draw.choice("aeiou" if letter in "aeiou" else _BESIDE[letter]) + tail,
            head + letter + draw.choice(_BESIDE[letter]) + tail,
        ]
    )
