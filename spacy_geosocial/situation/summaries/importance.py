"""How likely a post is to be picked for a summary, by a logistic model of what it holds."""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.concepts import EVENT, NAME, NOUN, NUMBER, PLACE_NAME
from spacy_geosocial.situation.cues import words
from spacy_geosocial.situation.digest import Digest

BUNDLED_WEIGHTS = packed.BUNDLED / "importance.json"
_ENOUGH = {NUMBER: 4, PLACE_NAME: 4, NAME: 4, EVENT: 4, NOUN: 8}
_PERSONAL = words("i my me you your")
_CUT = re.compile(r"…|\.\.\.")
FEATURES = (
    *CLASSES,
    *_ENOUGH,
    *"length copies reposted link question exclamation personal handle cut headline".split(),
)


def features_of(digests: Sequence[Digest], groups: Mapping[int, Sequence[int]]) -> np.ndarray:
    """A row for each group of copies, in the order of `FEATURES`."""
    rows = []
    for post, group in groups.items():
        digest = digests[post]
        text, wording, kinds = digest.text, digest.wording, Counter(word.kind for word in digest.words)
        rows.append(
            [
                *(math.sqrt(max(digest.classes.get(name, 0), 0)) for name in CLASSES),
                *(min(kinds[kind] / enough, 1) for kind, enough in _ENOUGH.items()),
                math.log(min(len(wording), 30) + 1),
                math.log(min(len(group), 20)),
                any(digests[copy].is_repost for copy in group),
                "http" in text,
                "?" in wording,
                "!" in text,
                not _PERSONAL.isdisjoint(wording),
                text.count("@") > digest.is_repost,
                bool(_CUT.search(text)),
                sum(map(str.istitle, text.split())) > 0.6 * len(wording),
            ]
        )
    return np.array(rows, float).reshape(len(rows), len(FEATURES))


@cache
def _weights() -> tuple[np.ndarray, float]:
    stored = json.loads(BUNDLED_WEIGHTS.read_text(encoding="utf-8"))
    return np.array([stored["weights"][name] for name in FEATURES]), stored["bias"]


def importance_of(digests: Sequence[Digest], groups: Mapping[int, Sequence[int]]) -> list[float]:
    weights, bias = _weights()
    return (1 / (1 + np.exp(-features_of(digests, groups) @ weights - bias))).tolist()
