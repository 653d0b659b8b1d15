"""Which posts are most worth a person's time."""

import heapq
import math
from collections.abc import Iterable, Iterator
from copy import copy
from operator import itemgetter

from spacy.language import Language
from spacy.util import minibatch

from spacy_geosocial.places.crf_recogniser import CrfRecogniser, as_post, recogniser_of
from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.posts import Post
from spacy_geosocial.run.checked import checked_extents
from spacy_geosocial.text.words import Words
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.correct.annotated import extents_of
from spacy_geosocial.training.formats import Dropped, Mark, Marked

FAINT = 0.03
BATCH = 256


def least_certain(posts: Iterable[Post], nlp: Language, limit: int, dropped: Dropped) -> list[Marked]:
    """One post of each wording, by the probability that its mentions hold a mistake. A limit of 0 is none."""
    rated = _rated(_unchecked(posts, dropped), nlp)
    chosen = heapq.nsmallest(limit, rated, itemgetter(0)) if limit else sorted(rated, key=itemgetter(0))
    return [post._replace(exported=number) for number, (_, post) in enumerate(chosen, 1)]


def _unchecked(posts: Iterable[Post], dropped: Dropped) -> Iterator[Post]:
    seen = set()
    for post in posts:
        wording = fingerprint(post.text)
        if checked_extents(post) is not None:
            dropped.posts["it has been checked"] += 1
        elif not post.text.strip():
            dropped.posts["it has no text"] += 1
        elif wording in seen:
            dropped.posts["it repeats another"] += 1
        else:
            yield post
        seen.add(wording)


def _rated(posts: Iterable[Post], nlp: Language) -> Iterator[tuple[float, Marked]]:
    # The output has no word of a place that was nearly found, so the recogniser is asked again.
    if recogniser := copy(recogniser_of(nlp)):
        recogniser.threshold = FAINT
    for batch in minibatch(posts, BATCH):
        faint = _faint(batch, nlp, recogniser) if recogniser else [[] for _ in batch]
        for post, candidates in zip(batch, faint, strict=True):
            extents = extents_of(post)
            marked = {index for extent in extents for index in range(*extent)}
            chances = [mention.get("score") or 1.0 for mention in post.analysis["places"]]
            chances += [1 - score for start, end, score in candidates if marked.isdisjoint(range(start, end))]
            yield math.prod(chances), Marked(post.text, [Mark(start, end, LABEL) for start, end in extents], post.id)


def _faint(posts: list[Post], nlp: Language, recogniser: CrfRecogniser) -> list[list[tuple[int, int, float]]]:
    """In characters."""
    with nlp.memory_zone():
        docs = [nlp.make_doc(post.text) for post in posts]
        words = list(map(Words, docs))
        return [
            [
                (span.start_char, span.end_char, score)
                for a, b, score in found
                for span in [doc[slice(*own.in_doc(a, b))]]
            ]
            for doc, own, found in zip(
                docs, words, recogniser.find(list(map(as_post, docs, words, strict=True))), strict=True
            )
        ]
