"""Keeping a test set's posts, and their near-copies, out of training."""

import re
from collections.abc import Iterable

from spacy_geosocial.training.corpora import fingerprint

RUN = 4  # words
SHARED_RUNS = 0.5
NOT_WORDING = re.compile(r"https?:\S*|[@＠] ?\w+|\bRT\b")
_WORD = re.compile(r"[^\W_]+")


class Copies:
    """A text is in it if it has one of these posts' wording, or if half of its runs of four words are in them.

    That is wider than a report's near-copies: a post that differs in one number still gives a test post's answer away.
    """

    def __init__(self, texts: Iterable[str] = (), fingerprints: Iterable[str] = ()) -> None:
        self._fingerprints, self._runs = set(fingerprints), set[str]()
        for text in texts:
            self._fingerprints.add(fingerprint(text))
            self._runs.update(_runs(text))

    def __contains__(self, text: str) -> bool:
        runs = _runs(text)
        return fingerprint(text) in self._fingerprints or 0 < SHARED_RUNS * len(runs) <= len(runs & self._runs)


def _runs(text: str) -> set[str]:
    words = _WORD.findall(NOT_WORDING.sub(" ", text).lower())
    return {" ".join(words[start : start + RUN]) for start in range(len(words) - RUN + 1)}
