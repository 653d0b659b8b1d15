"""The `geo_tagger` component."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, chain, filterfalse, pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.attrs import LEMMA, LOWER, NORM, POS
from spacy.language import Language
from spacy.parts_of_speech import IDS, NAMES
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_geosocial import packed
from spacy_geosocial.component import TrainedComponent
from spacy_geosocial.crf import model as crf_model
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.text import word_classes
from spacy_geosocial.text.tagging import lemmas as lemma_table
from spacy_geosocial.text.tagging.tagger import BUNDLED_WEIGHTS, TAGS, WordTagger, fit_tagger
from spacy_geosocial.text.words import words_of

BUNDLED_LEMMAS = packed.BUNDLED / "english.lemmas"
_POS_IDS = {name: int(number) for name, number in IDS.items()}


class Tagger(TrainedComponent):
    """Writes `token.pos_` and `token.lemma_`. Without `overwrite`, it writes only those that are not set."""

    def __init__(self, name: str, overwrite: bool) -> None:
        self.name = name
        self.overwrite = overwrite
        self._own_files: dict[str, bytes] | None = None

    @cached_property
    def tagger(self) -> tuple[WordTagger, lemma_table.Lemmas]:
        return _open(**self._own_files or {})

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        tagger, lemmas = self.tagger
        # No string is remembered by its hash, since a memory zone may take it out of the vocabulary.
        texts = list(map(words_of, docs))
        words = list(chain.from_iterable(texts))
        lower, norm, own_tags, own_lemmas = np.concatenate([doc.to_array([LOWER, NORM, POS, LEMMA]) for doc in docs]).T
        ends = list(accumulate(map(len, texts)))
        changed = np.flatnonzero(norm != lower).tolist()
        norms = {index: docs[bisect_right(ends, index)].vocab.strings[norm.item(index)] for index in changed}
        # "floodin" is read as "flooding".
        read = words.copy()
        for index, standard in norms.items():
            if standard.isalpha() and words[index].isalnum() and words[index].islower():
                read[index] = standard
        tags = _tags(tagger, [read[start:end] for start, end in pairwise([0, *ends])], words)
        if not self.overwrite:
            tags = [NAMES[own] or tag for own, tag in zip(own_tags.tolist(), tags, strict=True)]
        stems = lemmas.of(words, tags, norms)
        values: Any = np.zeros((len(words), 2), np.uint64)
        values[:, 0] = list(map(_POS_IDS.__getitem__, tags))
        for doc, (start, end) in zip(docs, pairwise([0, *ends]), strict=True):
            values[start:end, 1] = list(map(doc.vocab.strings.add, stems[start:end]))
            if not self.overwrite:
                np.copyto(values[start:end, 1], own_lemmas[start:end], where=own_lemmas[start:end] > 0)
            doc.from_array([POS, LEMMA], values[start:end])
        return docs

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        c1: float = 0.1,
        c2: float = 1.0,
        max_iterations: int = 100,
    ) -> None:
        """Fit new weights to the texts whose every word has a `pos_`, and a new table to their lemmas, if any."""
        if self.is_frozen(nlp):
            return
        texts = [[token for token in example.reference if not token.is_space] for example in get_examples()]
        tagged = [text for text in texts if text and all(token.pos_ in TAGS for token in text)]
        if not tagged:
            # Given no data, `nlp.initialize()` makes up one unlabelled example.
            if len(texts) == 1:
                return
            raise GeosocialError(
                f"{self.name}: the training data has no text with a pos_ on every word. "
                f"To train other components and keep its weights, freeze or disable {self.name}"
            )
        words = [[token.text for token in text] for text in tagged]
        tags = [[token.pos_ for token in text] for text in tagged]
        files = {
            "weights": fit_tagger(words, tags, {"c1": c1, "c2": c2, "max_iterations": max_iterations}),
            "classes": word_classes.BUNDLED_CLASSES.read_bytes(),
        }
        if stems := [(token.text, token.pos_, token.lemma_) for text in tagged for token in text if token.lemma]:
            files["lemmas"] = lemma_table.pack_lemmas(stems)
        self.use(self.files() | files)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        examples = list(examples)
        return Scorer.score_token_attr(examples, "pos") | Scorer.score_token_attr(examples, "lemma")

    def formats(self) -> dict[str, tuple[str, int]]:
        return {"weights": crf_model.FORMAT, "classes": word_classes.FORMAT, "lemmas": lemma_table.FORMAT}

    def files(self) -> dict[str, bytes]:
        tagger, lemmas = self.tagger
        files = {"weights": tagger.model.file, "classes": tagger.features.classes.file, "lemmas": lemmas.file}
        return {name: bytes(file.content) for name, file in files.items()}

    def use(self, files: dict[str, bytes]) -> Self:
        self.tagger, self._own_files = _open(**files), files
        return self


def _tags(tagger: WordTagger, texts: list[list[str]], words: list[str]) -> list[str]:
    """The CRF does not see white space, which would part a word from its neighbours."""
    tags = iter(tagger.tag([list(filterfalse(str.isspace, text)) for text in texts]))
    return ["SPACE" if word.isspace() else next(tags) for word in words]


def _open(
    weights: Path | bytes = BUNDLED_WEIGHTS,
    classes: Path | bytes = word_classes.BUNDLED_CLASSES,
    lemmas: Path | bytes = BUNDLED_LEMMAS,
) -> tuple[WordTagger, lemma_table.Lemmas]:
    return WordTagger(weights, classes), lemma_table.Lemmas(packed.Packed(lemmas, *lemma_table.FORMAT))


@Language.factory(
    "geo_tagger",
    default_config={"overwrite": True},
    assigns=["token.pos", "token.lemma"],
    default_score_weights={"pos_acc": 0.5, "lemma_acc": 0.5},
)
def make_tagger(nlp: Language, name: str, overwrite: bool) -> Tagger:
    return Tagger(name, overwrite)
