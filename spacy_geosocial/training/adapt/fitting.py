"""Fitting the labels while invented posts hold the recogniser to what it knew."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.language import Language

from spacy_geosocial.crf.adapting import Design, Lesson, best_changes, changed
from spacy_geosocial.crf.features import OFFSETS
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.spans import LABELS, to_labels
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.packed import BUNDLED
from spacy_geosocial.places.crf_recogniser import CrfRecogniser, as_post, recogniser_of
from spacy_geosocial.text.words import Words
from spacy_geosocial.training.adapt.conventions import Example, names_alone, set_aside
from spacy_geosocial.training.formats.alignment import aligned
from spacy_geosocial.training.formats.marked import Dropped, Marked

REHEARSAL = BUNDLED / "rehearsal.txt"
STIFFNESS = 1.0
NAME_STIFFNESS = 0.1  # what is learned of one word costs no other word anything
REHEARSED_FOR_EACH = 4  # where there are fewer for each labelled post, they weigh more
LOWER_CASE_ONE_IN = 4
MOST_CHARACTERS = 10_000_000


def adaptable(nlp: Language) -> CrfRecogniser:
    recogniser = recogniser_of(nlp)
    if recogniser is None or not recogniser.crf_share:
        raise GeosocialError("only a pipeline with geo_crf, or with geo_transformer and a crf_share, can be adapted")
    return recogniser


def adapt(
    nlp: Language, posts: Sequence[Marked], *, as_labelled: bool = False, dropped: Dropped | None = None
) -> list[str]:
    """Changes the recogniser's weights in place. Every mark is taken as a place.

    The result is the mentions that are kept as places although they are not labelled; with `as_labelled`, none are.
    """
    recogniser, dropped = adaptable(nlp), dropped or Dropped()
    if sum(len(post.text) for post in posts) > MOST_CHARACTERS:
        raise GeosocialError(f"the posts are over the limit of {MOST_CHARACTERS:,} characters: train on them instead")
    # The pipeline is saved with its vocabulary, which is no place for the posts' handles and links.
    with nlp.memory_zone():
        examples = [_example(nlp, post, as_labelled, dropped) for post in posts if post.text.strip()]
        rehearsed = [_example(nlp, Marked(text, []), as_labelled, dropped) for text in _rehearsal()]
    if not any(example.places for example in examples):
        raise GeosocialError("no place is labelled in the posts, so there is nothing to learn")
    kept = [] if as_labelled else set_aside(examples, recogniser.find([one.post for one in examples]), dropped)
    lesson = _lesson(recogniser, examples, rehearsed)
    design = Design(lesson.batch, recogniser.tagger.features.describe)
    changes = best_changes(design, lesson, _stiffness(design)) / recogniser.crf_share
    recogniser.use(recogniser.files() | {"weights": changed(recogniser.tagger.model, design, changes)})
    return kept


def _stiffness(design: Design) -> np.ndarray:
    stiffness = np.full(design.size, STIFFNESS)
    for (name, slot), number in design.word_weights.items():
        if name.startswith("word ") and OFFSETS[slot] == 0:
            stiffness[number] = NAME_STIFFNESS
    return stiffness


def _rehearsal() -> Iterable[str]:
    _, *texts = REHEARSAL.read_text(encoding="utf-8").splitlines()
    return (text if number % LOWER_CASE_ONE_IN else text.lower() for number, text in enumerate(texts))


def _example(nlp: Language, post: Marked, as_labelled: bool, dropped: Dropped) -> Example:
    post, no_names = (post, []) if as_labelled else names_alone(post, dropped)
    doc = nlp.make_doc(post.text)
    words, (spans, misaligned) = Words(doc), aligned(post, doc, dropped)
    misaligned += filter(None, (doc.char_span(*mark, alignment_mode="expand") for mark in no_names))
    places, unknown = ([words.from_doc(span.start, span.end) for span in group] for group in (spans, misaligned))
    return Example(as_post(doc, words), [(start, end) for start, end in places if start < end], unknown, post.where)


def _lesson(recogniser: CrfRecogniser, examples: list[Example], rehearsed: list[Example]) -> Lesson:
    """Wherever a label is unknown, as throughout the rehearsed posts, the target is the recogniser's own belief."""
    posts = [example.post for example in examples + rehearsed]
    batch = recogniser.tagger.features.batch(posts)
    scores, transitions = recogniser.scores(posts, batch)
    allowed, weights = np.ones(scores.shape, bool), np.zeros(len(scores))
    for example, (start, end) in zip(examples, batch.bounds, strict=False):
        allowed[start:end] = np.array(to_labels(end - start, example.places))[:, None] == LABELS
        for first, last in example.unknown:
            allowed[start + first : start + last] = True
        weights[start:end] = 1
    for start, end in batch.bounds[len(examples) :]:
        weights[start:end] = max(1, REHEARSED_FOR_EACH * len(examples) / len(rehearsed))
    targets = Posterior(np.where(allowed, scores, -np.inf), transitions, batch.bounds).marginals
    return Lesson(batch, scores, transitions, targets, weights)
