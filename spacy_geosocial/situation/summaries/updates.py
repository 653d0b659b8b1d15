"""Which posts may speak where others say otherwise, and what must be said beside them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from spacy_geosocial.memo import Memo
from spacy_geosocial.situation.cues import is_number, words
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.conflicts import Conflict
from spacy_geosocial.situation.summaries.figures import measures_named
from spacy_geosocial.situation.summaries.pieces import Line
from spacy_geosocial.situation.summaries.statements import statement_of
from spacy_geosocial.situation.summaries.summary import remark
from spacy_geosocial.situation.summaries.tolls import Claim

MOST_CONFLICTS = 60
LEAST_SHARE = 0.25
_VAGUE = words("dozens scores hundreds thousands several")
_ASKING = words("need needs needed urgent urgently trapped sos")
MOST_TRIED = 30  # posts that make one claim, for one that is whole
UNDATED_SPEAKERS = 10  # with no times, any of several posts may give a figure


class Updates:
    def __init__(self, conflicts: list[Conflict], digests: Sequence[Digest]) -> None:
        self._digests = digests
        self.line = Memo(self._line).__getitem__
        self._claims: dict[int, list[tuple[Conflict, Claim]]] = defaultdict(list)
        for conflict in conflicts:
            for claim in conflict.claims:
                self._claims[claim.post].append((conflict, claim))
        self._ranges = {conflict: _range(conflict) for conflict in conflicts if conflict.measure}
        self._measures = {conflict.measure for conflict in self._ranges}
        self.speakers = Memo(self._speakers).__getitem__

    def _line(self, post: int) -> Line | None:
        pieces = statement_of(self._digests[post])
        return Line(pieces, [post] * len(pieces)) if pieces else None

    def concerning(self, posts: Iterable[int]) -> list[Conflict]:
        """The weightiest conflicts that these posts take part in."""
        counts = Counter(conflict for post in posts for conflict, _ in self._claims.get(post, ()))
        # A toll belongs with the posts that are about it, and not with all that mention it.
        return [
            conflict
            for conflict, count in counts.most_common()
            if not conflict.measure or count >= LEAST_SHARE * len(conflict.claims)
        ][:MOST_CONFLICTS]

    def spoken_for(self, post: int) -> list[Conflict]:
        return [conflict for conflict, _ in self.claims_of(post) if post in self.speakers(conflict)]

    def _states(self, claim: Claim) -> bool:
        line = self.line(claim.post)
        return line is not None and any(piece.start <= claim.start < piece.end for piece in line.pieces)

    def _speakers(self, conflict: Conflict) -> list[int]:
        """The latest post that is whole: with the current figure, or for each side."""
        if conflict.measure:
            speakers = self._whole(conflict, conflict.current)[: 1 if conflict.is_dated else UNDATED_SPEAKERS]
            return speakers or self._whole(conflict, None)[:1]
        posts = {post for value in (True, False) for post in self._whole(conflict, value)[:1]}
        return list(dict.fromkeys(claim.post for claim in conflict.claims if claim.post in posts))

    def _whole(self, conflict: Conflict, value: float | None) -> list[int]:
        """The latest first, and originals before reposts."""
        claims = [claim for claim in reversed(conflict.claims) if value in (claim.value, None)][:MOST_TRIED]
        posts = [claim.post for claim in claims if self._states(claim)]
        return sorted(posts, key=lambda post: value is not None and self._digests[post].is_repost)

    def claims_of(self, post: int) -> list[tuple[Conflict, Claim]]:
        return [(conflict, claim) for conflict, claim in self._claims.get(post, ()) if self._states(claim)]

    def company(self, post: int) -> list[int]:
        """The posts that are shown together, the earliest first. It is empty for a post that another has overtaken."""
        is_overtaken = not self.spoken_for(post) if self.claims_of(post) else self._is_vague(post)
        if is_overtaken and not self._says_more(post):
            return []
        posts = [post]
        for member in posts:
            sides = (conflict for conflict, _ in self.claims_of(member) if not conflict.measure)
            posts += [
                other for other in dict.fromkeys(p for c in sides for p in self.speakers(c)) if other not in posts
            ]
        return sorted(posts, key=lambda member: (self._digests[member].timestamp or 0, member))

    def _is_vague(self, post: int) -> bool:
        """ "Dozens dead" cannot be checked against the latest figure."""
        line = self.line(post)
        return bool(line and any(word in _VAGUE for word in line.wording) and self._names_a_toll(post))

    def _names_a_toll(self, post: int) -> bool:
        line = self.line(post)
        return bool(line and not self._measures.isdisjoint(measures_named(line.wording)))

    def _is_counted(self, post: int) -> bool:
        """Of a toll that is changing, but not comparable with it: another place's, a part of it, or "toll rises"."""
        line = self.line(post)
        return bool(
            line and self._names_a_toll(post) and any(is_number(word) or word == "toll" for word in line.wording)
        )

    def _says_more(self, post: int) -> bool:
        """A call for help is not overtaken along with the figure beside it."""
        line = self.line(post)
        return bool(line and not _ASKING.isdisjoint(line.wording))

    def note_length(self, post: int) -> int:
        return len(remark(self.note(post), self._digests[post].time).split())

    def note(self, post: int) -> str | None:
        notes = dict.fromkeys(self._notes_on(post))
        return "; ".join(notes) if notes else None

    def _notes_on(self, post: int) -> Iterable[str]:
        claims = self.claims_of(post)
        for conflict, claim in claims:
            if not conflict.measure:
                is_latest = claim.value == conflict.current
                yield "reports differ" + (
                    "" if not conflict.is_dated else ": the later" if is_latest else ": the earlier"
                )
            elif claim.value == conflict.current or not conflict.is_dated:
                yield self._ranges[conflict]
            else:
                yield f"{self._ranges[conflict]}, latest {_shown(conflict.current)}"
        if not claims and self._digests[post].time and self._is_counted(post):
            yield "as reported then"


def _shown(value: float) -> str:
    return f"{value:,.10g}"


def _range(conflict: Conflict) -> str:
    values = [claim.value for claim in conflict.claims]
    return f"{conflict.measure}: {_shown(min(values))} to {_shown(max(values))}"
