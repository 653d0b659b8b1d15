"""From a collection's posts to the sentences that say most about it."""

from collections.abc import Iterable, Iterator
from numbers import Integral

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.situation.cues import TURNING, is_number
from spacy_geosocial.situation.digest import Annotated, digests_of
from spacy_geosocial.situation.duplicates import groups_of
from spacy_geosocial.situation.summaries.conflicts import conflicts_among
from spacy_geosocial.situation.summaries.offers import Offers
from spacy_geosocial.situation.summaries.pieces import Line
from spacy_geosocial.situation.summaries.programme import greedy, solve
from spacy_geosocial.situation.summaries.summary import Sentence, Summary
from spacy_geosocial.situation.summaries.updates import Updates
from spacy_geosocial.text.cleaning import FILLERS

METHODS = ("abstractive", "extractive")


def summarize(
    posts: Iterable[Annotated], words: int = 200, *, method: str = "abstractive", seconds: float = 3.0
) -> Summary:
    """A summary of at most `words` words, from `Doc`s or annotated records. The solver gets `seconds` at most."""
    check_settings(words, method, seconds)
    return Summarizer(posts).summary(words, method=method, seconds=seconds)


def check_settings(words: int, method: str, seconds: float) -> None:
    if isinstance(words, bool) or not isinstance(words, Integral) or words < 1:
        raise GeosocialError(f"words is {words!r}, but must be a whole number above 0")
    if method not in METHODS:
        raise GeosocialError(f"method is {method!r}, but must be one of {', '.join(METHODS)}")
    if not seconds >= 0:
        raise GeosocialError(f"seconds is {seconds!r}, but must be 0 or more")


def _without_repeats(offers: Iterable[tuple[Line, ...]]) -> Iterator[Line]:
    """The solver fills the last few words of the budget with whatever fits."""
    said: list[set[str]] = []
    for lines in offers:
        own = [set(line.wording) - FILLERS for line in lines]
        is_plain = len(lines) == 1 and not any(word in TURNING or is_number(word) for word in own[0])
        if not (is_plain and any(own[0] <= words for words in said)):
            said += own
            yield from lines


class Summarizer:
    """Summarises parts of one collection, such as its classes.

    Each part is checked against the whole, since "bridge closed" and "bridge reopened" may fall in different parts.
    """

    def __init__(self, posts: Iterable[Annotated]) -> None:
        self._digests = digests = digests_of(posts)
        self.groups = groups_of(digests)
        self.leaders = {post: leader for leader, group in self.groups.items() for post in group}
        english = [post for post in self.groups if digests[post].is_english]
        # Someone who says the same again later is a new witness. A repost or a shared link is not.
        repeats = [
            max(own, key=lambda post: digests[post].timestamp or 0)
            for leader in english
            if (own := [post for post in self.groups[leader] if post != leader and digests[post].is_first_hand])
        ]
        self._updates = Updates(conflicts_among(english, repeats, digests), digests)

    def summary(
        self, words: int = 200, among: Iterable[int] | None = None, *, method: str = "abstractive", seconds: float = 3.0
    ) -> Summary:
        """Of the posts at the positions `among`, or of all."""
        check_settings(words, method, seconds)
        leaders = self.groups if among is None else sorted({self.leaders[post] for post in among})
        groups = {post: self.groups[post] for post in leaders if self._digests[post].is_english}
        offers = Offers(self._digests, groups, self._updates, int(words), method == "abstractive")
        offered = offers.choices()
        lines, choices = list(offered), list(offered.values())
        chosen, optimal = solve(choices, offers.weights, words, seconds)
        # The weightiest first, so that a reader who stops early has the most.
        order = greedy([choices[number] for number in chosen], offers.weights, words)
        return Summary(list(map(self._sentence, _without_repeats(lines[chosen[rank]] for rank in order))), optimal)

    def _sentence(self, line: Line) -> Sentence:
        sources = line.posts
        posts = (*sources, *(copy for post in sources for copy in self.groups[self.leaders[post]] if copy != post))
        noted = [post for post in sources if self._updates.note(post)]
        times = [time for post in noted or sources if (time := self._digests[post].time)]
        return Sentence(
            line.text,
            posts,
            tuple(self._digests[post].facts.get("id") for post in posts),
            len(sources) if sources[1:] else 0,
            max(times, default=None),
            self._updates.note(noted[0]) if noted else None,
        )
