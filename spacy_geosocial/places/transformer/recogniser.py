"""The `geo_transformer` component."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model, NumpyOps, Optimizer

from spacy_geosocial import packed
from spacy_geosocial.crf.features import Batch
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.spans import FORBIDDEN_TRANSITIONS, LABELS, spans_by_text
from spacy_geosocial.errors import GeosocialError, needing_extra
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.places.crf_recogniser import CrfRecogniser, labelled_posts
from spacy_geosocial.places.features import TokenizedPost
from spacy_geosocial.places.transformer import compiled
from spacy_geosocial.places.transformer.pieces import HintedPost

TRAINED_FORMAT = ("trained transformer", 1)


def _hinted(batch: Batch, numbers: Iterable[int], posts: Sequence[TokenizedPost]) -> list[HintedPost]:
    return [HintedPost(posts[number].words, batch.codes[:, slice(*batch.bounds[number])].T) for number in numbers]


class TransformerRecogniser(CrfRecogniser):
    """A transformer that reads the CRF's hints, and whose scores are mixed with the CRF's.

    With a `model` it trains and runs on PyTorch. Without one it runs an exported transformer, at first the bundled one.
    """

    def __init__(
        self, name: str, atlas: Atlas, model: Model | None, crf_share: float, screen: float, **settings: Any
    ) -> None:
        super().__init__(name, atlas, **settings)
        if not (0 <= crf_share < 1 and 0 <= screen < 1):
            raise GeosocialError(f"{name}: crf_share and screen must each be at least 0 and below 1")
        self.model = model
        self.is_trainable = model is not None
        self.crf_share = crf_share
        self.screen = screen
        self._exported: bytes | None = None

    @cached_property
    def _compiled(self) -> compiled.CompiledTransformer:
        return compiled.CompiledTransformer(self._exported or compiled.BUNDLED_TRANSFORMER)

    def find(self, posts: Sequence[TokenizedPost]) -> list[list[tuple[int, int, float]]]:
        batch, crf = self.tagger.features.batch(posts), self.tagger.model
        scores = crf.scores(batch)
        outside = Posterior(scores, crf.transitions, batch.bounds).marginals[:, LABELS.index("O")]
        chosen = [n for n, (a, b) in enumerate(batch.bounds) if a < b and 1 - outside[a:b].min() >= self.screen]
        posterior = Posterior(*self._mixed(posts, batch, scores, chosen), [batch.bounds[n] for n in chosen])
        return spans_by_text(posterior, self.threshold, batch.bounds)

    def scores(self, posts: Sequence[TokenizedPost], batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        chosen = [number for number, post in enumerate(posts) if post.words]
        return self._mixed(posts, batch, self.tagger.model.scores(batch), chosen)

    def _mixed(
        self, posts: Sequence[TokenizedPost], batch: Batch, crf_scores: np.ndarray, chosen: list[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The transformer reads only the `chosen` posts."""
        scores = self.crf_share * crf_scores
        if chosen:
            rows = np.concatenate([np.arange(*batch.bounds[number]) for number in chosen])
            scores[rows] += (1 - self.crf_share) * (self.model or self._compiled).predict(_hinted(batch, chosen, posts))
        return scores, self.crf_share * self.tagger.model.transitions + FORBIDDEN_TRANSITIONS

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        start_from: str | None = None,
        **_: Any,
    ) -> None:
        """`start_from` is the folder of a trained component, whose weights replace the pretrained encoder's."""
        if self.model is not None and start_from:
            self.from_disk(start_from)
        elif self.model is not None:
            self.model.initialize()

    def update(
        self, examples: Iterable[Example], *, sgd: Optimizer | None = None, losses: dict | None = None, **_: Any
    ) -> None:
        """Dropout is the encoder's own, so `drop` is not used."""
        posts, answers = labelled_posts(examples, self.gold_labels)
        if self.model is None or not posts:
            return
        hinted = _hinted(self.tagger.features.batch(posts), range(len(posts)), posts)
        scores, backprop = self.model.begin_update(hinted)
        truth = np.eye(len(LABELS), dtype=np.float32)[[LABELS.index(label) for labels in answers for label in labels]]
        guesses = NumpyOps().softmax(scores)
        backprop((guesses - truth) / len(truth))
        if losses is not None:
            loss = -np.log((guesses * truth).sum(axis=1) + 1e-9).mean()
            losses[self.name] = losses.get(self.name, 0.0) + float(loss)
        if sgd:
            self.finish_update(sgd)

    def finish_update(self, sgd: Optimizer) -> None:
        if self.model is not None:
            self.model.finish_update(sgd)

    def formats(self) -> dict[str, tuple[str, int]]:
        return super().formats() | {"transformer": compiled.FORMAT if self.model is None else TRAINED_FORMAT}

    def files(self) -> dict[str, bytes]:
        if self.model is None:
            return super().files() | {"transformer": bytes(self._compiled.file.content)}
        weights = {"model": np.frombuffer(self.model.to_bytes(), np.uint8)}
        return super().files() | {"transformer": packed.pack(*TRAINED_FORMAT, {}, weights)}

    def use(self, files: dict[str, bytes]) -> TransformerRecogniser:
        super().use({name: content for name, content in files.items() if name != "transformer"})
        if self.model is None:
            self._exported = files["transformer"]
            self._compiled = compiled.CompiledTransformer(self._exported)
        else:
            self.model.from_bytes(packed.Packed(files["transformer"], *TRAINED_FORMAT).array("model").tobytes())
        return self


@registry.architectures("spacy_geosocial.HintedTransformer.v1")
def hinted_transformer(name: str, transformer_config: dict[str, Any], bfloat16: bool, head_gain: float = 1.0) -> Model:
    with needing_extra("transformers", "this pipeline"):
        from spacy_geosocial.places.transformer import trainable
    return trainable.build(name, transformer_config, bfloat16, head_gain)


@Language.factory(
    "geo_transformer",
    default_config={
        "model": None,
        "crf_share": 0.3,
        "screen": 0.01,
        "threshold": 0.5,
        "ents": "keep",
        "gold_labels": ["LOC", "GPE", "FAC"],
    },
    assigns=["doc.spans", "doc.ents", "token.ent_iob", "token.ent_type", "span._.score"],
    default_score_weights={"spans_places_f": 1.0, "spans_places_p": 0.0, "spans_places_r": 0.0},
)
def make_transformer(
    nlp: Language,
    name: str,
    model: Model | None,
    crf_share: float,
    screen: float,
    threshold: float,
    ents: str,
    gold_labels: list[str],
) -> TransformerRecogniser:
    settings = {"threshold": threshold, "ents": ents, "gold_labels": gold_labels}
    return TransformerRecogniser(name, atlas_of(nlp), model, crf_share, screen, **settings)
