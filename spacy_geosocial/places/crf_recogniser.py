"""The `geo_crf` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans, minibatch

from spacy_geosocial import packed
from spacy_geosocial.component import TrainedComponent
from spacy_geosocial.crf import model as crf_model
from spacy_geosocial.crf.features import Batch
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.spans import LABELS, spans_by_text, to_labels
from spacy_geosocial.crf.training import fit
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Gazetteer
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.places.features import PlaceFeatures, TokenizedPost
from spacy_geosocial.places.spans import Recogniser, gold_places, score_places
from spacy_geosocial.text import word_classes
from spacy_geosocial.text.hashtags import HASHTAGS, find_hashtags
from spacy_geosocial.text.words import Words, words_of

BUNDLED_WEIGHTS = packed.BUNDLED / "places.crf"


class PlaceTagger:
    """Weights, with the word classes that they were fitted to. The two are always stored together."""

    def __init__(self, gazetteer: Gazetteer, weights: Path | bytes, classes: Path | bytes) -> None:
        self.features = open_features(gazetteer, classes)
        self.model = crf_model.Model(packed.Packed(weights, *crf_model.FORMAT), self.features.describe)

    def files(self) -> dict[str, bytes]:
        return {"weights": bytes(self.model.file.content), "classes": bytes(self.features.classes.file.content)}

    def find(self, posts: Sequence[TokenizedPost], threshold: float) -> list[list[tuple[int, int, float]]]:
        """Each post's places: token offsets and a probability."""
        batch = self.features.batch(posts)
        posterior = Posterior(self.model.scores(batch), self.model.transitions, batch.bounds)
        return spans_by_text(posterior, threshold, batch.bounds)


def open_features(gazetteer: Gazetteer, classes: Path | bytes) -> PlaceFeatures:
    return PlaceFeatures(gazetteer, word_classes.WordClasses(packed.Packed(classes, *word_classes.FORMAT)))


def as_post(doc: Doc, words: Words) -> TokenizedPost:
    tags = doc.spans[HASHTAGS] if HASHTAGS in doc.spans else (span for span, _, _ in find_hashtags(doc, words_of(doc)))
    return TokenizedPost(words.texts, [words.from_doc(span.start, span.end) for span in tags])


def labelled_posts(examples: Iterable[Example], gold_labels: list[str]) -> tuple[list[TokenizedPost], list[list[str]]]:
    """The posts that have any words, and each word's BILOU label."""
    posts, answers = [], []
    for example in examples:
        doc = example.predicted
        gold = gold_places(example.reference, gold_labels)
        aligned = (doc.char_span(span.start_char, span.end_char, alignment_mode="expand") for span in gold)
        words = Words(doc)
        places = (words.from_doc(span.start, span.end) for span in filter_spans(filter(None, aligned)))
        if words.texts:
            posts.append(as_post(doc, words))
            answers.append(to_labels(len(words.texts), [(start, end) for start, end in places if start < end]))
    return posts, answers


class CrfRecogniser(Recogniser, TrainedComponent):
    """Writes the spans that are a place with a probability of `threshold` or more."""

    crf_share = 1.0  # of each score

    def __init__(self, name: str, atlas: Atlas, threshold: float, ents: str, gold_labels: list[str]) -> None:
        super().__init__(name, atlas, ents)
        if not 0 < threshold <= 1:
            raise GeosocialError(f"{name}: threshold is {threshold}, but must be above 0 and at most 1")
        # Its weights were fitted to the world's names, so a region's are weighed apart.
        self.gazetteer = atlas.world
        self.threshold = threshold
        self.gold_labels = gold_labels
        self._own_files: dict[str, bytes] | None = None

    @cached_property
    def tagger(self) -> PlaceTagger:
        if self._own_files is None:
            return PlaceTagger(self.gazetteer, BUNDLED_WEIGHTS, word_classes.BUNDLED_CLASSES)
        return PlaceTagger(self.gazetteer, **self._own_files)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        words = list(map(Words, docs))
        found = self.find(list(map(as_post, docs, words, strict=True)))
        for doc, own_words, places in zip(docs, words, found, strict=True):
            self.write_places(doc, own_words, places)
        return docs

    def find(self, posts: Sequence[TokenizedPost]) -> list[list[tuple[int, int, float]]]:
        return self.tagger.find(posts, self.threshold)

    def scores(self, posts: Sequence[TokenizedPost], batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Those of each label at each position of the posts' batch, and those of the transitions."""
        return self.tagger.model.scores(batch), self.tagger.model.transitions

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        c1: float = 0.3,
        c2: float = 6.0,
        max_iterations: int = 150,
        chain: bool = True,
    ) -> None:
        """Fit new weights. CRFsuite needs all the data at once, so this is the whole of training.

        Without the `chain`, each word is fitted alone: the maximum-entropy baseline.
        """
        if self.is_frozen(nlp):
            return
        posts, answers = labelled_posts(get_examples(), self.gold_labels)
        if all(label == "O" for labels in answers for label in labels):
            # Given no data, `nlp.initialize()` makes up one unlabelled example.
            if len(posts) == 1:
                return
            labels = ", ".join(self.gold_labels)
            raise GeosocialError(
                f'{self.name}: the training data has no doc.spans["places"] and no entity of {labels}. '
                f"To train other components and keep its weights, freeze or disable {self.name}"
            )
        features = open_features(self.gazetteer, word_classes.BUNDLED_CLASSES)
        settings = {"c1": c1, "c2": c2, "max_iterations": max_iterations}
        batches = map(features.batch, minibatch(posts, 256))
        weights = fit(batches, answers, LABELS, features.describe, settings, chain=chain)
        self.use({"weights": weights, "classes": bytes(features.classes.file.content)})

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_places(examples, self.gold_labels)

    def formats(self) -> dict[str, tuple[str, int]]:
        return {"weights": crf_model.FORMAT, "classes": word_classes.FORMAT}

    def files(self) -> dict[str, bytes]:
        return self.tagger.files()

    def use(self, files: dict[str, bytes]) -> CrfRecogniser:
        self.tagger, self._own_files = PlaceTagger(self.gazetteer, **files), files
        return self


def recogniser_of(nlp: Language) -> CrfRecogniser | None:
    """The last, whose places stand."""
    return next((component for _, component in reversed(nlp.pipeline) if isinstance(component, CrfRecogniser)), None)


@Language.factory(
    "geo_crf",
    default_config={"threshold": 0.4, "ents": "keep", "gold_labels": ["LOC", "GPE", "FAC"]},
    assigns=["doc.spans", "doc.ents", "token.ent_iob", "token.ent_type", "span._.score"],
    default_score_weights={"spans_places_f": 1.0, "spans_places_p": 0.0, "spans_places_r": 0.0},
)
def make_crf(nlp: Language, name: str, threshold: float, ents: str, gold_labels: list[str]) -> CrfRecogniser:
    return CrfRecogniser(name, atlas_of(nlp), threshold, ents, gold_labels)
