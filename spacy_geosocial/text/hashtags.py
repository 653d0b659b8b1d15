"""The `geo_hashtags` component."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.extensions import SpanValue
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.patterns import token_pattern
from spacy_geosocial.text.segmenter import Segmenter
from spacy_geosocial.text.words import words_of

HASHTAGS = "hashtags"
_ANNOTATIONS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")


def _restore_words(stored: Any) -> list[str]:
    return list(stored or ())


WORDS = SpanValue("words", _restore_words)


def _find_in_chunk(chunk: str) -> tuple[tuple[int, int], ...]:
    return tuple(match.span() for match in token_pattern().finditer(chunk) if match.lastgroup)


_tags_in_chunk = Memo(_find_in_chunk, 50_000)


def find_hashtags(doc: Doc, words: list[str]) -> Iterator[tuple[Span, int, str]]:
    """Each hashtag's tokens, its offset and its text, whichever tokenizer made the doc."""
    joined = "".join(words)
    if "#" not in joined and "＃" not in joined:
        return
    end = 0
    for index in [index for index, word in enumerate(words) if "#" in word or "＃" in word]:
        if index < end:
            continue
        start, end = index, index + 1
        while start and not (doc[start - 1].whitespace_ or words[start - 1].isspace()):
            start -= 1
        while end < len(words) and not (doc[end - 1].whitespace_ or words[end].isspace()):
            end += 1
        chunk, offset = "".join(words[start:end]), doc[start].idx
        for first, last in _tags_in_chunk[chunk]:
            span = doc.char_span(offset + first, offset + last, "HASHTAG", alignment_mode="expand")
            if span is not None:
                yield span, offset + first, chunk[first:last]


class Hashtags:
    """Writes `doc.spans["hashtags"]`, and each one's `span._.words`."""

    def __init__(self, atlas: Atlas, split_tokens: bool) -> None:
        self.split_tokens = split_tokens
        self._atlas = atlas

    def __call__(self, doc: Doc) -> Doc:
        if self.split_tokens and HASHTAGS not in doc.spans:
            self._retokenize(doc)
        spans: list[Span] = []
        for span, _, tag in find_hashtags(doc, words_of(doc)):
            words = [piece for piece in self._atlas.derived(Segmenter).split(tag[1:]) if piece[0] != "_"]
            # Another tokenizer may leave "#one#two" in one token.
            if spans and span.start_char == spans[-1].start_char and span.end_char == spans[-1].end_char:
                words = WORDS.get(spans.pop()) + words
            WORDS.set(span, words)
            spans.append(span)
        doc.spans[HASHTAGS] = spans
        return doc

    def _retokenize(self, doc: Doc) -> None:
        if len(doc) and (any(map(doc.has_annotation, _ANNOTATIONS)) or any(doc.spans.values())):
            raise GeosocialError("geo_hashtags splits tokens only on a Doc with no annotation: add it with first=True")
        cuts: set[int] = set()
        tokens: dict[int, Token] = {}
        for span, offset, tag in find_hashtags(doc, words_of(doc)):
            cuts.update(accumulate(map(len, (tag[0], *self._atlas.derived(Segmenter).split(tag[1:]))), initial=offset))
            tokens |= {token.i: token for token in span}
        with doc.retokenize() as retokenizer:
            for token in tokens.values():
                edges = [0, *(edge for edge in range(1, len(token)) if token.idx + edge in cuts), len(token)]
                if len(edges) > 2:
                    pieces = [token.text[start:end] for start, end in pairwise(edges)]
                    heads: list[Any] = [(token, number) for number in range(len(pieces))]
                    retokenizer.split(token, pieces, heads)


@Language.factory(
    "geo_hashtags", default_config={"split_tokens": False}, assigns=["doc.spans", "span._.words"], retokenizes=True
)
def make_hashtags(nlp: Language, name: str, split_tokens: bool) -> Hashtags:
    return Hashtags(atlas_of(nlp), split_tokens)
