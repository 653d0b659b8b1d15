"""The `geo_classifier` component."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_geosocial.component import TrainedComponent
from spacy_geosocial.situation.classifying.network import FORMAT, Network, softmax
from spacy_geosocial.text.words import words_of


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
