"""Posts as the records that `annotate` gives, which is what trends read."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from spacy.language import Language

import spacy_geosocial
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.situation.analysis import sections_of

POSTS_AT_ONCE = 500


def batches_of[Item](items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, POSTS_AT_ONCE)), [])


def as_records(posts: Iterable[Any], needs: list[str], nlp: Language | None = None) -> Iterator[Annotated]:
    """Records are taken as they are. Posts go through as much of a pipeline as gives the sections in `needs`."""
    rest = iter(posts)
    head = list(islice(rest, 1))
    posts = chain(head, rest)
    if not head or isinstance(head[0], dict):
        if head and (lacking := [section for section in needs if section not in head[0].get("analysis", ())]):
            raise GeosocialError(f"the records have no {lacking[0]}: give posts, or annotate them with it")
        return posts
    if not isinstance(head[0], Post):
        raise GeosocialError(f"posts are needed, as read_posts gives them, and not a {type(head[0]).__name__}")
    if not needs:
        return (post.record(post.analysis) for post in posts)
    idle = ["geo_normalizer", "geo_tagger", "geo_concepts", *["geo_classifier"] * ("classes" not in needs)]
    return _analysed(posts, set(needs), nlp or spacy_geosocial.load(disable=idle))


def _analysed(posts: Iterable[Post], needs: set[str], nlp: Language) -> Iterator[Annotated]:
    """What an earlier run found is kept."""
    for batch in batches_of(posts):
        with nlp.memory_zone():
            docs = nlp.pipe(make_doc(nlp, post) for post in batch if not needs <= post.analysis.keys())
            found = [{} if needs <= post.analysis.keys() else sections_of(post, next(docs), False) for post in batch]
        for post, sections in zip(batch, found, strict=True):
            if lacking := needs - sections.keys() - post.analysis.keys():
                raise GeosocialError(f"the pipeline gives no {min(lacking)}")
            yield post.record(sections | post.analysis)
