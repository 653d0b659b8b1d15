"""The readers that a spaCy config can name."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.training.formats.alignment import to_doc
from spacy_geosocial.training.formats.labels import DEFAULT_MAP, KEEP_ALL
from spacy_geosocial.training.formats.marked import Dropped, Options, counted, sample
from spacy_geosocial.training.formats.reading import read_corpus

Augmenter = Callable[[Language, Example], Iterator[Example]]
Reader = Callable[[Language], Iterator[Example]]


@registry.readers("spacy_geosocial.PlaceCorpus.v1")
def place_corpus(
    path: str | Path | None,
    format: str | None = None,
    labels: str = DEFAULT_MAP,
    limit: int = 0,
    augmenter: Augmenter | None = None,
    encoding: str | None = None,
    by_line: bool = False,
) -> Reader:
    return _reader(path, Options(format, encoding, by_line=by_line), labels, limit, augmenter)


@registry.readers("spacy_geosocial.HuggingFaceCorpus.v1")
def hugging_face_corpus(
    path: str | Path | None,
    split: str | None = None,
    subset: str | None = None,
    tags: list[str] | None = None,
    labels: str = DEFAULT_MAP,
    limit: int = 0,
    augmenter: Augmenter | None = None,
) -> Reader:
    return _reader(path, Options("hf", split=split, subset=subset, tags=tags or ()), labels, limit, augmenter)


def _reader(path: str | Path | None, options: Options, labels: str, limit: int, augmenter: Augmenter | None) -> Reader:
    has_reported = False

    def read(nlp: Language) -> Iterator[Example]:
        nonlocal has_reported
        if path is None:
            raise GeosocialError("a corpus has no path: give --paths.train and --paths.dev")
        dropped = Dropped()
        posts = sample(list(read_corpus(path, options, labels, dropped)), limit)
        references = [to_doc(post, nlp, dropped, labels != KEEP_ALL) for post in posts]
        # spaCy reads a corpus again for each epoch and each evaluation, and may stop early.
        if not has_reported:
            kept = counted(sum(len(reference.ents) for reference in references), "annotation")
            print(f"{path}: {counted(len(posts), 'post')}, {kept}", *dropped.lines(), sep="\n  ", file=sys.stderr)
            has_reported = True
        for reference in references:
            example = Example(nlp.make_doc(reference.text), reference)
            yield from augmenter(nlp, example) if augmenter else [example]

    return read
