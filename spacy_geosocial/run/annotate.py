from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.posts.post import ANALYSIS_VERSION
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.run.sections import sections_of
from spacy_geosocial.text.normalizing.component import Normalizer

POSTS_AT_ONCE = 1000


def annotate(nlp: Language, posts: Iterable[Post]) -> Iterator[Annotated]:
    """Each post as the plain record that `geosocial annotate` writes, in order and in constant memory."""
    resolver = resolver_of(nlp)
    settings = {"area": resolver.area or WORLD, "gazetteers": resolver.atlas.region_names} if resolver else {}
    normalizes = any(isinstance(component, Normalizer) for _, component in nlp.pipeline)
    for batch in minibatch(posts, POSTS_AT_ONCE):
        # spaCy would otherwise keep every word and link that it has ever seen.
        with nlp.memory_zone():
            docs = nlp.pipe(make_doc(nlp, post) for post in batch)
            records = [_record(post, doc, settings, normalizes) for post, doc in zip(batch, docs, strict=True)]
        yield from records


def _record(post: Post, doc: Doc, settings: dict[str, Any], normalizes: bool) -> Annotated:
    analysis = {"version": ANALYSIS_VERSION, **post.analysis, **settings, **sections_of(post, doc, normalizes)}
    return {**post.facts(), "text": post.text, **post.added, "source": post.source, "analysis": analysis}
