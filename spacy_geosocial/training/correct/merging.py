"""Putting corrected mentions in the place of the recogniser's, and renewing what follows from them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.run.checked import CHECKED, checked_doc, mark_added
from spacy_geosocial.situation.analysis import sections_of
from spacy_geosocial.training.copies import NOT_WORDING
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.correct.annotated import extents_of
from spacy_geosocial.training.formats import Dropped, Mark, Marked
from spacy_geosocial.training.formats.alignment import aligned
from spacy_geosocial.training.formats.marked import counted, fault

_FOLLOWING = ("places", "focus", "normalizer", "concepts", "english")


class Merger:
    """Posts are matched by their wording, which reaches reposts too, and outlasts tools that drop ids."""

    def __init__(self, corrected: Iterable[Marked], nlp: Language, dropped: Dropped) -> None:
        self.counts = Counter[str]()
        self._nlp = nlp
        self._by_wording: dict[str, dict[str, Marked]] = defaultdict(dict)
        for post in corrected:
            with nlp.memory_zone():
                spans, _ = aligned(post, nlp.make_doc(post.text), dropped)
                post = post._replace(marks=[Mark(span.start_char, span.end_char, LABEL) for span in spans])
            first = self._by_wording[fingerprint(post.text)].setdefault(post.text, post)
            if first.marks != post.marks:
                raise fault(post.where, f"the same text has other places in {first.where}")

    def records(self, posts: Iterable[Post]) -> Iterator[Annotated]:
        """Once they are through, a correction that met no post is an error."""
        unused = {post.text: post for alike in self._by_wording.values() for post in alike.values()}
        for post in posts:
            self.counts["posts"] += 1
            alike = self._by_wording.get(fingerprint(post.text), {})
            same = alike.get(post.text) or alike.get(post.text.rstrip("\r\n"))
            analysis = post.analysis
            for correction in [same] if same else alike.values():
                if (marks := _carried(correction, post.text)) is not None:
                    unused.pop(correction.text, None)
                    analysis = analysis | self._changes(post, [mark[:2] for mark in marks])
                    break
            yield post.record(analysis)
        for lost in unused.values():
            others = f" (nor for {counted(len(unused) - 1, 'other')})" if len(unused) > 1 else ""
            raise fault(lost.where, f"no annotated post has this text{others}: undo any edit of it, or remove it")

    def _changes(self, post: Post, extents: list[tuple[int, int]]) -> dict[str, Any]:
        self.counts["checked"] += 1
        before = {(mention["start"], mention["end"]): mention for mention in post.analysis["places"]}
        if before.keys() == set(extents):
            return {CHECKED: extents_of(post)}
        self._resolve_as_before(post)
        with self._nlp.memory_zone():
            doc = self._nlp(checked_doc(self._nlp, post, extents))
            sections = sections_of(post, doc, "normalizer" in post.analysis)
        mark_added(sections["places"], post.analysis["places"])
        after = {(mention["start"], mention["end"]): mention for mention in sections["places"]}
        for extent, mention in after.items():
            if extent in before and before[extent].get("corrected"):
                mention |= before[extent] | {"container": mention["container"]}  # a person has named its place
                sections["focus"] = _focus(sections, post.analysis.get("focus"))
        self.counts.update(changed=1, added=len(after.keys() - before), removed=len(before.keys() - after))
        renewed = {name: sections[name] for name in _FOLLOWING if name in sections and name in post.analysis}
        return renewed | {CHECKED: list(map(list, after))}

    def _resolve_as_before(self, post: Post) -> None:
        resolver = resolver_of(self._nlp)
        if resolver is None:
            raise GeosocialError("the pipeline has no geo_resolver")
        if missing := [name for name in post.analysis.get("gazetteers", ()) if name not in resolver.atlas.region_names]:
            raise GeosocialError(f"the posts were annotated with {', '.join(missing)}: give each with --gazetteer")
        if (area := post.analysis.get("area", WORLD)) != (resolver.area or WORLD):
            resolver.area = area


def _focus(sections: dict[str, Any], earlier: Any) -> Any:
    places = [mention["place"] for mention in sections["places"] if mention["place"]]
    return next((place for place in (earlier, sections["focus"], *places) if place in places), None)


def _carried(correction: Marked, text: str) -> list[Mark] | None:
    """Its marks in a text that differs in case, handles, links or punctuation; None if one of them is not there."""
    if text.startswith(correction.text):
        return correction.marks
    wordings, marks = [NOT_WORDING.sub(lambda match: " " * len(match[0]), one) for one in (correction.text, text)], []
    for start, end, label in correction.marks:
        name = re.escape(correction.text[start:end])
        here, there = ([match.span() for match in re.finditer(name, wording, re.IGNORECASE)] for wording in wordings)
        if len(here) != len(there) or (start, end) not in here:
            return None
        marks.append(Mark(*there[here.index((start, end))], label))
    return marks
