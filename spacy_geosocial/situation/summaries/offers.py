"""The sentences that the solver may choose from, and what each is worth."""

import heapq
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence

from spacy_geosocial.situation.concepts import EVENT
from spacy_geosocial.situation.cues import ORNAMENTS, TURNING
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.coverage import Coverage, chance_of
from spacy_geosocial.situation.summaries.fluency import TrigramModel
from spacy_geosocial.situation.summaries.importance import importance_of
from spacy_geosocial.situation.summaries.paths import joined_lines
from spacy_geosocial.situation.summaries.pieces import Line
from spacy_geosocial.situation.summaries.programme import Choice, greedy
from spacy_geosocial.situation.summaries.updates import Updates
from spacy_geosocial.text.cleaning import FILLERS

MOST_WEIGHED = 2500  # distinct posts, the most important
POOL_WORDS, POOL_TIMES = 3000, 6  # the candidates fill this many words, and this many times the budget
MOST_PATHS = 100
LONGEST_LABEL = 4  # words
POOL_ROUNDS = 3
CONFLICT = 5.0  # the weight of the latest word on a thing that posts differ on, where a phrase has 1
MERIT = 0.05  # of a word of a sentence, times its fluency and its centrality
SAVING = 0.05  # of each word that joining spares the reader
LEAST_MERIT = 1e-3  # so that posts with no weighty word still give a summary


class Offers:
    def __init__(
        self,
        digests: Sequence[Digest],
        groups: Mapping[int, Sequence[int]],
        updates: Updates,
        words: int,
        abstract: bool,
    ) -> None:
        self._digests, self._updates, self._words, self._abstract = digests, updates, words, abstract
        chances = dict(zip(groups, importance_of(digests, groups), strict=True))
        weighed = sorted(heapq.nlargest(max(MOST_WEIGHED, words), chances, key=chances.__getitem__))
        # A post counts for as much of it as is whole.
        importance = {
            line: chances[post] * min(len(line.wording) / max(len(digests[post].wording), 1), 1)
            for post in weighed
            if (line := updates.line(post))
        }
        # Of posts that are the same once they are cleaned, one is enough.
        lines = {
            line.wording: line
            for line in sorted(importance, key=importance.__getitem__)
            if updates.company(line.posts[0])
        }
        self._lines = list(filter(self._says_something, lines.values())) or list(lines.values())
        self._coverage = Coverage(digests, importance, words, abstract)
        self._model = TrigramModel(line.wording for line in importance if abstract)
        self._conflicts = updates.concerning(groups)
        self.weights = self._coverage.weights
        for conflict in self._conflicts:
            draws = math.fsum(self._coverage.draws.get(claim.post, 0) for claim in conflict.claims)
            self.weights[conflict] = CONFLICT * chance_of(draws)

    def _says_something(self, line: Line) -> bool:
        """Unlike "Typhoon Bopha." and "Bombing in Boston?"."""
        if line.length < 2 or (line.text.endswith("?") and line.length <= 2 * LONGEST_LABEL):
            return False
        starts = {piece.start for piece in line.pieces}
        content = (word for word in self._digests[line.posts[0]].words if word.start in starts)
        return (
            line.length > LONGEST_LABEL
            or any(word.kind == EVENT for word in content)
            or not TURNING.isdisjoint(line.wording)
        )

    def choices(self) -> dict[tuple[Line, ...], Choice]:
        """Each is one sentence, or those of a dispute."""
        speakers = [post for conflict in self._conflicts for post in self._updates.speakers(conflict)]
        companies = dict.fromkeys(tuple(self._updates.company(post)) for post in [*self._pool(), *speakers])
        offers = [tuple(filter(None, map(self._updates.line, company))) for company in companies if company]
        if self._abstract:
            plain = [line for line in self._lines if self._updates.company(line.posts[0]) == [line.posts[0]]]
            paths = joined_lines(sorted(plain, key=self._density, reverse=True), self._digests)
            # A sentence has one time and one note.
            paths = [line for line in paths if sum(bool(self._updates.note(post)) for post in line.posts) < 2]
            offers += [(line,) for line in heapq.nlargest(MOST_PATHS, paths, key=self._density)]
        return {lines: self._choice(lines) for lines in offers}

    def _density(self, line: Line) -> float:
        return math.fsum(self.weights.get(term, 0) for term in self._terms(line)) / (line.length + 1)

    def _replaced(self, line: Line) -> list[Line]:
        """The posts of a joined sentence that it says all of."""
        said = {*line.wording, *FILLERS, *ORNAMENTS}
        sources = filter(None, map(self._updates.line, line.posts if line.posts[1:] else ()))
        return [source for source in sources if said.issuperset(source.wording)]

    def _terms(self, line: Line) -> frozenset[Hashable]:
        return frozenset[Hashable]().union(*map(self._coverage.terms, [line, *self._replaced(line)]))

    def _pool(self) -> Iterator[int]:
        """Greedy summaries, one after another, each of the posts that the earlier ones left."""
        left = {line.posts[0]: Choice(line.length + 1, self._coverage.terms(line), LEAST_MERIT) for line in self._lines}
        words = max(POOL_WORDS, POOL_TIMES * self._words) // POOL_ROUNDS
        for _ in range(POOL_ROUNDS):
            posts = list(left)
            for number in greedy(list(left.values()), self.weights, words):
                del left[posts[number]]
                yield posts[number]

    def _choice(self, lines: tuple[Line, ...]) -> Choice:
        posts = [post for line in lines for post in line.posts]
        terms = set[Hashable]().union(*map(self._terms, lines), *map(self._updates.spoken_for, posts))
        merit = LEAST_MERIT
        for line in lines if self._abstract else ():
            quality = self._model.quality(line.wording) * self._coverage.centrality(line.wording)
            saved = max(sum(source.length for source in self._replaced(line)) - line.length, 0)
            merit += MERIT * quality * line.length + SAVING * saved
        length = sum(line.length + sum(map(self._updates.note_length, line.posts)) for line in lines)
        return Choice(length, frozenset(terms), merit, frozenset(posts))
