from collections.abc import Iterable, Iterator

from spacy.language import Language

from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.run.backends import outcomes
from spacy_geosocial.run.batches import fixed_batches
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.run.filters import Filters
from spacy_geosocial.run.work import Work


def annotate(
    nlp: Language,
    posts: Iterable[Post],
    filters: Filters | None = None,
    *,
    corrections: Corrections | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[Annotated]:
    """Each post as the plain record that `geosocial annotate` writes, in order and in constant memory."""
    done = outcomes(Work(nlp, filters or Filters(), corrections), fixed_batches(posts), workers, scheduler)
    return (record for _, outcome in done for record in outcome.records)
