"""What there is to say about a collection, and how much each part of it weighs."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

from spacy_geosocial.situation.clusters import Clusters
from spacy_geosocial.situation.digest import Digest, Word
from spacy_geosocial.situation.sub_events import pairs_in
from spacy_geosocial.situation.wording import Wording
from spacy_geosocial.text.cleaning import FILLERS
from spacy_geosocial.text.lexicon import english

P = dict(power=0.5, least=2, phrase=1.0, pair=0.5, word=1.0, copies=0.5, floor=0.1, rar=1, merit=0.01, cut=1.0)


class Coverage:
    """A term is a content word. With `abstract`, it is a concept, an event, a sub-event or a phrase of two words."""

    def __init__(self, digests: Sequence[Digest], sizes: Mapping[int, int], abstract: bool) -> None:
        self._digests = digests
        self._clusters = Clusters(digests[post] for post in sizes) if abstract else None
        self.terms = {post: self.terms_in(post, digests[post].words, digests[post].wording) for post in sizes}
        support: dict[Hashable, float] = defaultdict(float)
        for post, size in sizes.items():
            vote = max(digests[post].informative, P["floor"]) * (1 + P["copies"] * math.log(size))
            for term in self.terms[post]:
                support[term] += vote
        self.weights = {term: _weight(term, votes) for term, votes in support.items()}
        self._centroid = Counter(word for post in sizes for word in set(digests[post].wording) - FILLERS)
        self._length = math.hypot(*self._centroid.values())

    def terms_in(self, post: int, content: Iterable[Word], wording: Wording) -> frozenset[Hashable]:
        if self._clusters is None:
            return frozenset(("word", word.key) for word in content)
        terms: set[Hashable] = {("word", self._clusters.term(word)[1]) for word in content}
        starts = {word.start for word in content}
        terms.update(("pair", pair) for pair, _, at in pairs_in(self._digests[post], self._clusters) if at in starts)
        terms.update(("phrase", pair) for pair in pairwise(wording) if not FILLERS.issuperset(pair))
        return frozenset(terms)

    def centrality(self, wording: Wording) -> float:
        """The cosine with the collection's centroid."""
        own = set(wording) - FILLERS
        return sum(self._centroid[word] for word in own) / (math.sqrt(len(own)) * self._length or 1)


def _weight(term: tuple, votes: float) -> float:
    kind, key = term
    rarity = (min(english().look_up(key)[0] or 6, 6) / 5) ** P["rar"] if kind == "word" else 1
    return P[kind] * rarity * max(votes - P["cut"] * min(votes, 1), 0) ** P["power"]
