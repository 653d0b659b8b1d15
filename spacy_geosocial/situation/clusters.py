"""Nouns of like meaning as one concept, and verbs as one event."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from spacy_geosocial.situation.concepts import EVENT, NAME, NOUN
from spacy_geosocial.situation.cues import STATES, State
from spacy_geosocial.situation.digest import Digest, Word
from spacy_geosocial.text.meanings import meanings

MOST_WORDS = 1200  # of each sort; a rarer word is a concept of its own
LEAST_LIKENESS = {NOUN: 0.62, EVENT: 0.62}  # the mean cosine between two clusters that are joined
_OPPOSITES = (
    "rise/fall raise/lower increase/decrease increase/reduce strengthen/weaken accept/reject accept/refuse begin/end "
    "start/stop arrive/leave stay/leave enter/exit buy/sell win/lose gain/lose live/die survive/die confirm/deny "
    "agree/disagree believe/doubt allow/prohibit remember/forget send/receive lend/borrow push/pull supply/demand "
    "import/export north/south east/west"
)
_RISING = "rise climb top pass surpass exceed soar jump surge increase".split()  # as a toll does

Term = tuple[str, str]  # a kind of content word, and a key


class Clusters:
    """Average linkage over the graph of a collection's words, whose edges weigh the cosine of their vectors."""

    def __init__(self, digests: Iterable[Digest]) -> None:
        counts = Counter((word.kind, word.key) for digest in digests for word in digest.words)
        self._heads: dict[Term, Term] = {}
        self._members: dict[Term, list[str]] = {}
        for kind, least in LEAST_LIKENESS.items():
            keys = [key for (sort, key), _ in counts.most_common() if sort == kind and key in meanings()]
            keys = keys[:MOST_WORDS]
            heads: dict[int, str] = {}
            for key, label in zip(keys, _labels(keys, kind, least), strict=True):
                head = self._heads[kind, key] = kind, heads.setdefault(label, key)
                self._members.setdefault(head, []).append(key)
        # A headline's capitals make a name of any noun.
        for (kind, key), count in counts.items():
            if kind == NAME and counts[NOUN, key] >= count / 2:
                self._heads[NAME, key] = self._heads.get((NOUN, key), (NOUN, key))

    def term(self, word: Word) -> Term:
        """The commonest word of its cluster."""
        own = word.kind, word.key
        return self._heads.get(own, own)

    def members(self, term: Term) -> tuple[str, ...]:
        return tuple(self._members.get(term, term[1:]))


def _labels(keys: Sequence[str], kind: str, least: float) -> list[int]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(keys) < 2:
        return [0] * len(keys)
    likeness = meanings().likeness(keys)
    for pair in (pair.split("/") for pair in _OPPOSITES.split()):
        if set(pair).issubset(keys):
            likeness[np.ix_(*[list(map(keys.index, pair))] * 2)] = -len(keys)
    if kind == EVENT:
        # Opposites are used alike, so their vectors are close: "open" is nearer to "close" than "shut" is.
        states = {index: state for index, key in enumerate(keys) if (state := _state_of(key))}
        for index, state in states.items():
            likeness[index, :] = likeness[:, index] = -1
            alike = [other for other in states if states[other] == state and state.axis in ("open", "in force")]
            likeness[index, alike] = likeness[alike, index] = 1
        rising = [index for index, key in enumerate(keys) if key in _RISING]
        likeness[rising, :] = likeness[:, rising] = -1
        likeness[np.ix_(rising, rising)] = 1
    distances = np.maximum(1 - likeness[np.triu_indices(len(keys), 1)], 0)
    return fcluster(linkage(distances, "average"), 1 - least, "distance").tolist()


def _state_of(verb: str) -> State | None:
    return next((STATES[form] for form in (verb, f"{verb}d", f"{verb}ed") if form in STATES), None)
