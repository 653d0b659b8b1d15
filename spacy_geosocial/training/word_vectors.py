"""Trains CBOW word vectors on files of posts, and saves them as a spaCy pipeline."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.vectors import Vectors
from spacy.vocab import Vocab

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError, needing_extra
from spacy_geosocial.files import whole_folder
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts import Posts, ReadOptions, read_posts
from spacy_geosocial.text.tokenizer import PostTokenizer
from spacy_geosocial.text.words import words_of
from spacy_geosocial.training.formats.flags import run

RECORD = "word_vectors"  # the key in meta.json
WINDOW = 5
NEGATIVE_SAMPLES = 5
MOST_WORDS = 3_000_000  # counted at once; past it the rarest are forgotten
POSTS_PER_VOCAB = 5000
NUMBERS_WITH_KEYS = 10_000
LIMITS = {
    "dimensions": (1, 4096),
    "epochs": (1, 1000),
    "min_count": (1, 10**9),
    "seed": (0, 2**32 - 1),
    "workers": (1, 256),
}
_CONSTANT = re.compile(
    r"(?P<handle>[@＠]\w.*|.+@.+)|(?P<link>(?:https?:|www\.).+|[\w.\-]+\.[a-z]{2,6}(?:/.*)?)|(?P<number>\d[\d.,:/\-]*)"
)
_OWN_FILES = {"config.cfg", "meta.json", "vocab"}


@dataclass(frozen=True)
class Settings:
    dimensions: int = 300
    epochs: int = 10
    min_count: int = 5
    seed: int = 0
    workers: int = 1  # with more, the result depends on their timing

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise GeosocialError(f"--{name.replace('_', '-')} is {value}, but must be from {least} to {most:,}")


def vector_key(word: str) -> str:
    """A token in lower case, or "<link>", "<handle>" or "<number>"; "5pm" is "<number>pm"."""
    match = _CONSTANT.fullmatch(word := word.lower())
    return f"<{match.lastgroup}>" if match else re.sub(r"\d+", "<number>", word)


def _lines(texts: Iterator[str]) -> Iterator[str]:
    atlas = Atlas()
    while batch := list(islice(texts, POSTS_PER_VOCAB)):
        # A vocabulary keeps every link that it has seen.
        for doc in PostTokenizer(Vocab(), atlas).pipe(batch):
            yield " ".join(word for word in words_of(doc) if not word.isspace()) + "\n"


class _Sentences:
    """gensim reads them once to count, and once an epoch."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._keys = Memo(vector_key)

    def __iter__(self) -> Iterator[list[str]]:
        return (list(map(self._keys.__getitem__, words)) for words in self.as_typed())

    def as_typed(self) -> Iterator[list[str]]:
        with self._path.open(encoding="utf-8") as lines:
            yield from map(str.split, lines)


def train(files: Sequence[Posts], settings: Settings, scratch: Path) -> Language:
    """The posts are tokenised once, into the file `scratch`, which each epoch reads."""
    with needing_extra("embed", "making vectors"):
        from gensim.models import Word2Vec
    with scratch.open("w", encoding="utf-8") as lines:
        lines.writelines(_lines(post.text for post in chain(*files)))
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=WINDOW,
        negative=NEGATIVE_SAMPLES,
        min_count=settings.min_count,
        max_vocab_size=MOST_WORDS,
        seed=settings.seed,
        workers=settings.workers,
    )
    sentences = _Sentences(scratch)
    model.build_vocab(sentences)
    if len(model.wv) < 2:
        raise GeosocialError(f"too few words occur {settings.min_count} times: add posts, or lower --min-count")
    model.train(sentences, total_examples=model.corpus_count, epochs=settings.epochs)
    nlp = _pipeline(model.wv, chain.from_iterable(sentences.as_typed()))
    nlp.meta[RECORD] = {
        "settings": asdict(settings) | {"method": "cbow", "window": WINDOW, "negative_samples": NEGATIVE_SAMPLES},
        "inputs": [{"name": file.files[0].name, **file.counts} for file in files],
        "spacy_geosocial": __version__,
        "gensim": version("gensim"),
    }
    return nlp


def _pipeline(table: Any, typed: Iterable[str]) -> Language:
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_geosocial.Tokenizer.v1"}}})
    rows = table.key_to_index
    # spaCy does not save a table's `attr`, so it cannot look words up in lower case: each spelling gets a key.
    spellings = {form: row for key, row in rows.items() for form in (key.upper(), key.capitalize())}
    spellings.update((word, rows[word.lower()]) for word in typed if word.lower() in rows)
    if "<number>" in rows:
        spellings |= dict.fromkeys(map(str, range(NUMBERS_WITH_KEYS)), rows["<number>"])
    nlp.vocab.vectors = Vectors(data=table.vectors, name="post_vectors")
    for word, row in (rows | spellings | rows).items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    return nlp


def _is_replaceable(folder: Path) -> bool:
    names = {path.name for path in folder.iterdir()}
    return names == _OWN_FILES and f'"{RECORD}":'.encode() in (folder / "meta.json").read_bytes()


def _train_and_save(args: argparse.Namespace) -> None:
    # Words need no dates, so an ambiguous one must not stop the run.
    options = ReadOptions(args.text_column, date_order="dmy", encoding=args.encoding)
    files = [read_posts(path, options, on_reject=lambda _: None) for path in args.posts]
    settings = Settings(*(getattr(args, field.name) for field in fields(Settings)))
    with whole_folder(args.output, args.posts, _is_replaceable, "a folder of these vectors alone") as folder:
        nlp = train(files, settings, folder.with_name("tokens"))
        nlp.to_disk(folder)
    posts, rejected = (sum(file.counts[name] for file in files) for name in ("posts", "rejected"))
    report = f"{nlp.vocab.vectors.shape[0]:,} vectors from {posts:,} posts; {rejected:,} records could not be read"
    print(f"{args.output}: {report}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, nargs="+", help="CSV or JSONL files")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--text-column", metavar="NAME", help="where it is not found by itself")
    parser.add_argument("--encoding", metavar="NAME", help="where it is not UTF-8")
    for field in fields(Settings):
        option = "--" + field.name.replace("_", "-")
        parser.add_argument(option, type=int, default=field.default, metavar="N", help="default: %(default)s")
    return run(_train_and_save, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
