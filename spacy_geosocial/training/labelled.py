"""A post with its places marked, which is what every step of making a corpus takes and gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from spacy_geosocial.places.spans import LABEL, PLACES


class Labelled(NamedTuple):
    text: str
    places: list[tuple[int, int]]  # character offsets, in order

    @classmethod
    def join(cls, pieces: Iterable[tuple[str, bool]]) -> Labelled:
        """From pieces of text, each with whether it is a place."""
        text, places = "", []
        for piece, is_place in pieces:
            if is_place and piece:
                places.append((len(text), len(text) + len(piece)))
            text += piece
        return cls(text, places)

    def pieces(self) -> list[tuple[str, bool]]:
        edges = [0, *(edge for place in self.places for edge in place), len(self.text)]
        return [(self.text[edges[number] : edges[number + 1]], number % 2 == 1) for number in range(len(edges) - 1)]

    def recased(self, change: Callable[[str], str]) -> Labelled:
        """Piece by piece, because a letter can grow when its case changes."""
        return self.join((change(piece), is_place) for piece, is_place in self.pieces())

    def to_doc(self, nlp: Language) -> Doc:
        doc = nlp.make_doc(self.text)
        spans = (doc.char_span(start, end, LABEL, alignment_mode="expand") for start, end in self.places)
        doc.spans[PLACES] = filter_spans(filter(None, spans))
        return doc
