"""What there is to say about a collection, and how much each part of it weighs."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

from spacy_geosocial.situation.clusters import Clusters
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.sub_events import pairs_in
from spacy_geosocial.situation.summaries.pieces import Line
from spacy_geosocial.text.cleaning import FILLERS

WORDS_A_POST = 14
WORTH = {"phrase": 1.0, "pair": 0.5, "word": 0.2}

Term = tuple[str, Hashable]  # its sort, and what it is


class Coverage:
    """A term is a content word. With `abstract`, it is a concept, an event, a sub-event or a phrase of two words.

    Its weight is the chance that it would be in a summary whose posts were drawn by their importance. So a term that
    many posts share weighs more, but a thousand posts do not make it worth a thousand others.
    """

    def __init__(self, digests: Sequence[Digest], importance: Mapping[Line, float], words: int, abstract: bool) -> None:
        self._digests = digests
        self._clusters = Clusters(digests[line.posts[0]] for line in importance) if abstract else None
        self._terms = {line: self._find_terms(line) for line in importance}
        scale = max(words / WORDS_A_POST, 1) / (math.fsum(importance.values()) or 1)
        self.draws = {line.posts[0]: chance * scale for line, chance in importance.items()}
        draws: dict[Term, float] = defaultdict(float)
        for line, terms in self._terms.items():
            for term in terms:
                draws[term] += self.draws[line.posts[0]]
        self.weights: dict[Hashable, float] = {
            term: (WORTH[term[0]] if abstract else 1) * chance_of(count) for term, count in draws.items()
        }
        self._centroid = Counter(word for line in importance for word in set(line.wording) - FILLERS)
        self._length = math.hypot(*self._centroid.values())

    def terms(self, line: Line) -> frozenset[Term]:
        return self._terms.get(line) or self._find_terms(line)

    def _find_terms(self, line: Line) -> frozenset[Term]:
        terms: list[Term] = []
        for post in line.posts:
            digest = self._digests[post]
            starts = {piece.start for source, piece in zip(line.sources, line.pieces, strict=True) if source == post}
            content = [word for word in digest.words if word.start in starts]
            if self._clusters is None:
                return frozenset(("word", word.key) for word in content)
            terms += (("word", self._clusters.term(word)[1]) for word in content)
            terms += (("pair", pair) for pair, _, at in pairs_in(digest, self._clusters) if at in starts)
        return frozenset([*terms, *(("phrase", pair) for pair in pairwise(line.wording))])

    def centrality(self, wording: Iterable[str]) -> float:
        """The cosine with the collection's centroid."""
        own = set(wording) - FILLERS
        return sum(self._centroid[word] for word in own) / (math.sqrt(len(own)) * self._length or 1)


def chance_of(draws: float) -> float:
    """That a thing comes up at least once, if it is expected so many times."""
    return -math.expm1(-draws)
