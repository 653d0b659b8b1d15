"""Reads a user's posts with their classes, from any file of posts that has a column for them."""

import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.training import Corpus, Example

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post, read_posts

LABEL_COLUMNS = ("label", "class", "category")
DEV_ONE_IN = 10


class LabelledPost(NamedTuple):
    text: str
    label: str
    event: str  # empty where the file names none


def read_labelled(path: Path | str, label_column: str | None = None, event_column: str = "event") -> list[LabelledPost]:
    """Posts without a label are left out. Labels that differ in letter case alone get the commonest spelling."""
    names = (label_column,) if label_column else LABEL_COLUMNS
    posts, columns = [], dict[str, None]()
    for post in read_posts(path):
        columns |= dict.fromkeys(post.source)
        if label := next(filter(None, (_cell(post, name) for name in names)), None):
            posts.append(LabelledPost(post.text, label, _cell(post, event_column)))
    if not posts:
        raise GeosocialError(
            f"{path}: no post has a class in a column called {' or '.join(names)}. "
            f"Name the column with the classes; it has {', '.join(columns)}"
        )
    counts = Counter(post.label for post in posts)
    spellings = {label.casefold(): label for label, _ in reversed(counts.most_common())}
    return [post._replace(label=spellings[post.label.casefold()]) for post in posts]


def _cell(post: Post, column: str) -> str:
    value: Any = next(
        (value for name, value in post.source.items() if name.strip().casefold() == column.strip().casefold()), None
    )
    if isinstance(value, list | dict):
        raise GeosocialError(f"post {post.id}: its {column} must be one value, and is {value!r}")
    return "" if value is None else " ".join(str(value).split())


def examples_of(
    nlp: Language, train: str | None, dev: str | None, part: str, label_column: str | None
) -> list[Example]:
    """Those of the "train" or "dev" `part`. With no `dev` file, a tenth of `train` is set aside."""
    if train is None:
        raise GeosocialError("give the labelled posts with --paths.train")
    examples = list(_read_examples(nlp, Path(dev if dev and part == "dev" else train), label_column))
    if dev:
        return examples
    # By its text, so that copies of a post fall on one side.
    is_dev = [zlib.crc32(example.text.encode()) % DEV_ONE_IN == 0 for example in examples]
    if len(set(is_dev)) < 2:
        raise GeosocialError(f"{train} has too few posts to set a tenth aside: label more, or give --paths.dev")
    return [example for example, aside in zip(examples, is_dev, strict=True) if aside == (part == "dev")]


def _read_examples(nlp: Language, path: Path, label_column: str | None) -> Iterator[Example]:
    if path.suffix == ".spacy":
        yield from Corpus(path)(nlp)
        return
    for post in read_labelled(path, label_column):
        reference = nlp.make_doc(post.text)
        reference.cats = {post.label: 1.0}
        yield Example(nlp.make_doc(post.text), reference)
