"""The `geo_concepts` component."""

from collections.abc import Iterator

from spacy.attrs import LEMMA, LOWER, POS
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span, SpanGroup

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.spans import PLACE, PLACES
from spacy_geosocial.situation.cues import PARTICLES, STATES, UNITS, words

CONCEPTS, EVENTS = "concepts", "events"
NOUN, NAME, NUMBER, PLACE_NAME, EVENT = "NOUN", "NAME", "NUMBER", "PLACE", "EVENT"

_LABELS = {int(IDS[tag]): label for tag, label in (("NOUN", NOUN), ("PROPN", NAME), ("NUM", NUMBER), ("VERB", EVENT))}
_ADJECTIVE = int(IDS["ADJ"])
_LIGHT_VERBS = words(
    "be have do get go make take let say tell see know think look want come keep seem gon na rt retweet pls please"
)
_EMPTY_NOUNS = words(
    "pls plz please rt mt via cc amp http https htt thing lot way pic photo video news update breaking"
)
_STATE_WORDS = (STATES.keys() - PARTICLES) | words("injured homeless wounded")


def _content(token: tuple[int, str, str]) -> tuple[str, str] | None:
    """A word's label and key, from its tag, its lemma and itself."""
    tag, lemma, word = token
    label, key = _LABELS.get(tag), lemma.lower() or word
    if label == NUMBER:
        return (label, str(UNITS.get(word, word.replace(",", "")))) if word[0].isalnum() else None
    if word == "missing" or (tag == _ADJECTIVE and word in _STATE_WORDS):
        return EVENT, "close" if word == "closed" else word
    if label is None or len(key) < 2 or not key.replace("'", "").isalnum():
        return None
    return None if key in (_LIGHT_VERBS if label == EVENT else _EMPTY_NOUNS) else (label, key)


_contents = Memo(_content)


class Concepts:
    """Writes a post's content words: its numerals, nouns, names and places, and apart from them its main verbs.

    A span's `id_` is its key, which its other forms share.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, doc: Doc) -> Doc:
        concepts, events = list[Span](), list[Span]()
        for start, end, label, key in sorted(self._content_words(doc)):
            (events if label == EVENT else concepts).append(Span(doc, start, end, label, span_id=key))
        doc.spans[CONCEPTS] = SpanGroup(doc, name=CONCEPTS, spans=concepts)
        doc.spans[EVENTS] = SpanGroup(doc, name=EVENTS, spans=events)
        return doc

    def _content_words(self, doc: Doc) -> Iterator[tuple[int, int, str, str]]:
        if len(doc) and not doc.has_annotation("POS"):
            raise GeosocialError(f"{self.name} needs tags and lemmas: add geo_tagger before it")
        rows, strings = doc.to_array([POS, LEMMA, LOWER]).tolist(), doc.vocab.strings
        for span in doc.spans.get(PLACES, ()):
            place = PLACE.get(span)
            yield (
                span.start,
                span.end,
                PLACE_NAME,
                (place.name if place and not place.approximate else span.text).lower(),
            )
            rows[span.start : span.end] = [(0, 0, 0)] * len(span)
        for index, (tag, lemma, word) in enumerate(rows):
            if (tag in _LABELS or tag == _ADJECTIVE) and (content := _contents[tag, strings[lemma], strings[word]]):
                yield index, index + 1, *content


@Language.factory("geo_concepts", assigns=["doc.spans"], requires=["token.pos", "token.lemma"])
def make_concepts(nlp: Language, name: str) -> Concepts:
    return Concepts(name)
