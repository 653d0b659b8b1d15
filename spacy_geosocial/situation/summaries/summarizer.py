"""From a collection's posts to the sentences that say most about it."""

import math
import random
from collections.abc import Hashable, Iterable, Iterator, Sequence
from numbers import Integral

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.situation.digest import Annotated, Digest, digests_of
from spacy_geosocial.situation.duplicates import groups_of
from spacy_geosocial.situation.summaries.claims import conflicts_among
from spacy_geosocial.situation.summaries.coverage import Coverage, P
from spacy_geosocial.situation.summaries.fluency import TrigramModel
from spacy_geosocial.situation.summaries.paths import joined_paths
from spacy_geosocial.situation.summaries.pieces import Piece, ended, text_of
from spacy_geosocial.situation.summaries.programme import Choice, greedy, solve
from spacy_geosocial.situation.summaries.statements import statement_of
from spacy_geosocial.situation.summaries.summary import Sentence, Summary
from spacy_geosocial.situation.summaries.updates import Updates
from spacy_geosocial.situation.wording import plain_words

METHODS = ("abstractive", "extractive")
MOST_WEIGHED = 20_000  # distinct posts; of more, a seeded sample gives the weights, and all give the figures
POOL_WORDS, POOL_TIMES = 3000, 6  # the candidates fill this many words, and this many times the budget
MOST_CONFLICTS = 60
HANDLE_COST = 0.7

Line = list[tuple[int, Piece]]  # a sentence's words, each with its post


def summarize(
    posts: Iterable[Annotated], words: int = 200, *, method: str = "abstractive", seconds: float = 3.0
) -> Summary:
    """A summary of at most `words` words, from `Doc`s or annotated records. The solver gets `seconds` at most."""
    if isinstance(words, bool) or not isinstance(words, Integral) or words < 1:
        raise GeosocialError(f"words is {words!r}, but must be a whole number above 0")
    if method not in METHODS:
        raise GeosocialError(f"method is {method!r}, but must be one of {', '.join(METHODS)}")
    if not seconds >= 0:
        raise GeosocialError(f"seconds is {seconds!r}, but must not be negative")
    return _Summarizer(digests_of(posts), method == "abstractive").summary(int(words), seconds)


class _Summarizer:
    def __init__(self, digests: Sequence[Digest], abstract: bool) -> None:
        self._digests, self._abstract = digests, abstract
        self._groups = {post: group for post, group in groups_of(digests).items() if digests[post].is_english}
        weighed = sorted(random.Random(0).sample(list(self._groups), min(MOST_WEIGHED, len(self._groups))))
        self._coverage = Coverage(digests, {post: len(self._groups[post]) for post in weighed}, abstract)
        self._model = TrigramModel(digests[post].wording for post in weighed if abstract)
        self._statements = Memo(lambda post: statement_of(digests[post]))
        conflicts = conflicts_among({post: digests[post] for post in self._groups})
        self._updates = Updates(conflicts, digests, self._statements.__getitem__)
        self._conflicts = sorted(conflicts, key=lambda conflict: -len(conflict.claims))[:MOST_CONFLICTS]
        self._weights = dict(self._coverage.weights)

    def summary(self, words: int, seconds: float) -> Summary:
        offers = [self._offer(lines) for lines in self._candidates(words)]
        offers = [(choice, sentences) for choice, sentences in offers if choice.length <= words]
        choices = [choice for choice, _ in offers]
        chosen, optimal = solve(choices, self._weights, words, seconds)
        # The weightiest first, so that a reader who stops early has the most.
        order = greedy([choices[number] for number in chosen], self._weights, words)
        return Summary([sentence for rank in order for sentence in offers[chosen[rank]][1]], optimal)

    def _candidates(self, words: int) -> Iterator[list[Line]]:
        """Each is one sentence, or those of a dispute."""
        speakers = [post for conflict in self._conflicts for post in self._updates.speakers[conflict]]
        companies = {post: self._updates.company(post) for post in [*self._pool(words), *speakers] if self._statements[post]}
        for company in dict.fromkeys(map(tuple, filter(None, companies.values()))):
            yield [[(post, piece) for piece in self._statements[post]] for post in company]
        if self._abstract:
            plain = {
                post: self._statements[post]
                for post in self._shortlist[: P.get("graph", 800)]
                if self._statements[post] and not self._updates.claims_of(post) and self._updates.company(post) and not self._updates.note(post)
            }
            paths = joined_paths(plain, self._digests)
            P["paths"] = [text_of([s.piece for s in path]) for path in paths]
            for path in paths:
                pieces = ended([step.piece for step in path])
                yield [list(zip([*(step.post for step in path), path[-1].post], pieces, strict=False))]

    def _pool(self, words: int) -> list[int]:
        """Greedy summaries, one after another, each of the posts that the earlier ones left."""
        terms, weights = self._coverage.terms, self._weights
        left = {
            post: Choice(len(self._digests[post].wording) + 2, own, 0, frozenset()) for post, own in terms.items()
        }
        wanted = max(POOL_WORDS, POOL_TIMES * words)
        worth = {post: math.fsum(map(weights.__getitem__, terms[post])) / left[post].length for post in left}
        # Posts that only repeat the commonest words would otherwise fill a large collection's shortlist.
        posts = sorted(left, key=lambda post: -worth[post] * self._trust(post))[: max(3000, wanted)]
        self._shortlist = posts
        pool: list[int] = []
        for _ in range(P.get("rounds", 4)):
            picked = set(greedy([left[post] for post in posts], weights, wanted // P.get("rounds", 4)))
            pool += [post for number, post in enumerate(posts) if number in picked]
            posts = [post for number, post in enumerate(posts) if number not in picked]
        return pool + posts[: wanted // 30]

    def _trust(self, post: int) -> float:
        return max(self._digests[post].informative, P["floor"])

    def _offer(self, lines: list[Line]) -> tuple[Choice, list[Sentence]]:
        sentences = list(map(self._sentence, lines))
        terms, merit = set[Hashable](), 0.0
        for line, sentence in zip(lines, sentences, strict=True):
            wording = tuple(plain_words(sentence.text))
            posts = dict.fromkeys(post for post, _ in line)
            for post in posts:
                own = [piece for source, piece in line if source == post]
                content = [w for w in self._digests[post].words if any(p.start < w.end and w.start < p.end for p in own)]
                terms |= self._coverage.terms_in(post, content, wording)
                for conflict, _ in self._updates.claims_of(post):
                    if post in self._updates.speakers[conflict]:
                        terms.add(conflict)
                        self._weights[conflict] = P.get("conflict", 8) * math.sqrt(len(conflict.claims))
            if self._abstract:
                quality = self._model.quality(wording) * self._coverage.centrality(wording)
                merit += P["merit"] * 100 * quality * len(wording) * min(map(self._trust, posts))
        length = sum(len(str(sentence).split()) for sentence in sentences)
        return Choice(length, frozenset(terms), merit, frozenset(post for line in lines for post, _ in line)), sentences

    def _sentence(self, line: Line) -> Sentence:
        sources = list(dict.fromkeys(post for post, _ in line))
        posts = (*sources, *(copy for post in sources for copy in self._groups[post] if copy != post))
        times = [time for post in sources if (time := self._digests[post].time)]
        return Sentence(
            text_of([piece for _, piece in line]),
            posts,
            tuple(self._digests[post].facts.get("id") for post in posts),
            len(sources) if sources[1:] else 0,
            max(times, default=None),
            self._updates.note(sources[0]),
        )
