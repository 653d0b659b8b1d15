"""The `geo_classifier` component."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_geosocial.component import TrainedComponent
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.situation.classifying.calibration import fit_classifier
from spacy_geosocial.situation.classifying.fitting import Settings
from spacy_geosocial.situation.classifying.network import FORMAT, Network, softmax
from spacy_geosocial.text.words import words_of

MOST_IN_ALL = 1.01  # shares may have been rounded


class Classifier(TrainedComponent):
    """Writes the probability of each of its `labels` to `doc.cats`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._own_weights: bytes | None = None

    @cached_property
    def network(self) -> Network:
        return Network() if self._own_weights is None else Network(self._own_weights)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.network.labels

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        labels, scores = self.labels, softmax(self.network.logits(map(words_of, docs)))
        for doc, own in zip(docs, scores.tolist(), strict=True):
            doc.cats.update(zip(labels, own, strict=True))
        return docs

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        epochs: int = Settings().epochs,
        seed: int = 0,
    ) -> None:
        """Fit new weights to the texts that have one of `labels` in their `cats`; by default, any class."""
        if self.is_frozen(nlp):
            return
        examples = list(get_examples())
        labels = labels or sorted({label for example in examples for label in example.reference.cats})
        # Given no data, `nlp.initialize()` makes up one unlabelled example.
        if len(examples) == 1 and not examples[0].reference.cats:
            return
        shares = np.array(
            [[example.reference.cats.get(label, 0) for label in labels] for example in examples], np.float32
        )
        if shares.ndim < 2 or np.count_nonzero(shares.any(0)) < 2:
            raise GeosocialError(
                f"{self.name}: the training data needs texts of at least two classes in doc.cats. "
                f"To train other components and keep its weights, freeze or disable {self.name}"
            )
        if (several := np.flatnonzero(shares.sum(1) > MOST_IN_ALL)).size:
            raise GeosocialError(
                f"{self.name} gives a text one class, but {examples[several[0]].text[:60]!r} has several. "
                "Name its own classes in its `labels`, or use spaCy's textcat_multilabel"
            )
        rows = np.flatnonzero(shares.any(1))
        texts = [words_of(examples[row].predicted) for row in rows]
        self.use({"weights": fit_classifier(labels, texts, shares[rows], Settings(epochs=epochs, seed=seed))})

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return Scorer.score_cats(examples, "cats", labels=self.labels, multi_label=False)

    def formats(self) -> dict[str, tuple[str, int]]:
        return {"weights": FORMAT}

    def files(self) -> dict[str, bytes]:
        return {"weights": bytes(self.network.file.content)}

    def use(self, files: dict[str, bytes]) -> Self:
        self.network, self._own_weights = Network(files["weights"]), files["weights"]
        return self


@Language.factory(
    "geo_classifier",
    assigns=["doc.cats"],
    default_score_weights={"cats_macro_f": 1.0, "cats_micro_f": 0.0, "cats_f_per_type": None},
)
def make_classifier(nlp: Language, name: str) -> Classifier:
    return Classifier(name)


@registry.readers("spacy_geosocial.LabelledPosts.v1")
def make_reader(
    train: str | None, dev: str | None, part: str, label_column: str | None = None
) -> Callable[[Language], Iterable[Example]]:
    # Imported late: every spaCy pipeline imports this module.
    from spacy_geosocial.situation.classifying.labelled import examples_of

    return partial(examples_of, train=train, dev=dev, part=part, label_column=label_column)
