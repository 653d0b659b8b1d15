"""A corpus in any format, whole or not at all."""

from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, whole_file, whole_folder, whole_text_file
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.text.tokenizer import PostTokenizer
from spacy_geosocial.training.formats import brat, columns, docbin, jsonl, opennlp
from spacy_geosocial.training.formats.alignment import to_doc
from spacy_geosocial.training.formats.marked import Dropped, Marked, trimmed
from spacy_geosocial.training.formats.reading import FORMAT_OF_ENDING
from spacy_geosocial.training.formats.tokens import SCHEMES

_LINES = {"conll": columns.conll_lines, "wnut": columns.wnut_lines, "opennlp": opennlp.lines, "jsonl": jsonl.lines}
WRITABLE = (*_LINES, "brat", "spacy")


def output_format(path: Path, format: str | None) -> str:
    """The one that is named, else that of the path's ending. A path with no ending is a folder for brat."""
    name = format or (FORMAT_OF_ENDING.get(path.suffix.lower()) if path.suffix else "brat")
    if name is None:
        raise GeosocialError(f"{path} does not end in {', '.join(FORMAT_OF_ENDING)}: rename it, or give --to")
    if name not in WRITABLE:
        raise GeosocialError(f"there is no format {name!r} to write; choose from {', '.join(WRITABLE)}")
    return name


def write_corpus(
    posts: Iterable[Marked],
    path: Path | str,
    format: str | None = None,
    *,
    scheme: str = "iob2",
    dropped: Dropped | None = None,
    inputs: Iterable[Path] = (),
    nlp: Language | None = None,
) -> None:
    """What the format cannot hold is added to `dropped`. `nlp` has the tokenizer, if it is not to be ours."""
    path, dropped = Path(path), dropped or Dropped()
    name = output_format(path, format)
    if scheme not in SCHEMES:
        raise GeosocialError(f"there is no scheme {scheme!r}; choose from {', '.join(SCHEMES)}")
    posts = [trimmed(post, dropped) for post in posts]
    path.parent.mkdir(parents=True, exist_ok=True)
    if name == "brat":
        with whole_folder(path, inputs) as folder:
            brat.write(posts, folder)
        return
    check_output(path, inputs)
    nlp = nlp or _tokenizing()
    if name == "spacy":
        only_places = all(mark.label == LABEL for post in posts for mark in post.marks)
        with whole_file(path) as scratch:
            scratch.write_bytes(docbin.to_bytes(to_doc(post, nlp, dropped, only_places) for post in posts))
    else:
        with whole_text_file(path) as file:
            file.writelines(_LINES[name](posts, nlp, dropped, scheme))


def _tokenizing() -> Language:
    nlp = spacy.blank("xx")  # English would first compile the tokenizer that is replaced here
    nlp.tokenizer = PostTokenizer(nlp.vocab, atlas_of(nlp))
    return nlp
