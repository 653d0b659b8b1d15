"""The kinds of term that a post may hold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from spacy.language import Language
from spacy.parts_of_speech import IDS as PARTS_OF_SPEECH
from spacy.tokens import Doc, Token

import spacy_geosocial
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.lists import Names, comma_separated
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.situation.summaries.sections import place_name
from spacy_geosocial.text.cleaning import is_link
from spacy_geosocial.trends.words import BREAK, hashtags_in, is_telling, stems_in, unigrams, words_in

TermFinder = Callable[[Sequence[Annotated]], list[set[str]]]


def bigrams(text: str) -> set[str]:
    return _pairs(stems_in(text))


def hybrid(text: str) -> set[str]:
    stems = stems_in(text)
    return _pairs(stems).union(stems) - {BREAK}


def _pairs(stems: list[str]) -> set[str]:
    """Stop words may stand between the two, but no mark."""
    return {f"{first} {second}" for first, second in pairwise(stems) if first != BREAK and second != BREAK}


def _is_word(text: str) -> bool:
    return is_telling(text.lower()) and not is_link(text) and "@" not in text


def _tagged(doc: Doc) -> set[str]:
    return {f"{(token.lemma_ or token.text).lower()}/{token.pos_}" for token in doc if _is_word(token.text)}


def _entities(doc: Doc) -> set[str]:
    """Those of the pipeline's recognisers, and the other runs of proper nouns."""
    runs = groupby(doc, lambda token: token.pos_ == "PROPN" and not token.ent_type and _is_word(token.text))
    names: list[Iterable[Token]] = [*doc.ents, *(list(tokens) for is_name, tokens in runs if is_name)]
    return {"name:" + " ".join(token.lower_ for token in name if not token.is_space) for name in names}


def _places(record: Annotated) -> set[str]:
    places = (Place(**mention["place"]) for mention in record["analysis"]["places"] if mention["place"])
    return {f"place:{place_name(place, 'place')}" for place in places}


def _classes(record: Annotated) -> set[str]:
    return {f"class:{record['analysis']['classes']['label']}"}


_OF_TEXT = {"unigrams": unigrams, "bigrams": bigrams, "hybrid": hybrid, "hashtags": hashtags_in}
_OF_DOC = {"tagged": _tagged, "entities": _entities}
_OF_SECTION = {"places": _places, "classes": _classes}
KINDS = (*_OF_TEXT, *_OF_DOC, *_OF_SECTION)
_PREFIXES = {"name": "entities", "place": "places", "class": "classes"}


def kinds_in(names: Names) -> list[str]:
    kinds = list(dict.fromkeys(name.lower() for name in comma_separated(names)))
    if not kinds or not set(kinds) <= set(KINDS):
        raise GeosocialError(f"terms are {', '.join(KINDS)}, and not {', '.join(sorted(set(kinds) - set(KINDS)))!r}")
    return kinds


def typed_term(text: str) -> tuple[str, str]:
    """The kind and the term that a user means, as with "Sore throats", "#H1N1" or "storm/noun"."""
    prefix, _, name = text.partition(":")
    word, _, tag = text.rpartition("/")
    if name and (kind := _PREFIXES.get(prefix := prefix.lower())):
        return kind, f"{prefix}:{name.strip() if kind == 'places' else name.strip().lower()}"
    if len(text.split()) == 1 and (tags := hashtags_in(text)):
        return "hashtags", min(tags)
    if word and tag.upper() in PARTS_OF_SPEECH:
        return "tagged", f"{word.lower()}/{tag.upper()}"
    if len(stems := [stem for stem in stems_in(text) if stem != BREAK]) not in (1, 2):
        raise GeosocialError(f"{text!r} is no term: one has one or two words, besides stop words and numbers")
    words = [word for word in words_in(text) if word != BREAK]
    if lost := [word for word in (words[0], words[-1]) if not is_telling(word)]:
        cause = f"{lost[0]!r} is a stop word, a number or a sign, so {text!r} cannot be told from {' '.join(stems)!r}"
        raise GeosocialError(f"{cause}: leave it out")
    return "bigrams" if stems[1:] else "unigrams", " ".join(stems)


def term_meant(text: str, totals: Mapping[str, int]) -> str:
    """A stem that was copied from a table stays as it is: stemmed again, "diseas" would be "disea".

    A word may also be the stem of another, as "accident" is of "accidental", but is then seldom much the commoner.
    """
    term, copied = typed_term(text)[1], " ".join(text.lower().split())
    return copied if totals.get(copied, 0) > 10 * totals.get(term, 0) else term


def sections_for(kinds: Names, region: object = None) -> list[str]:
    """Those of a record's analysis that a count reads."""
    return sorted({*(kind for kind in kinds_in(kinds) if kind in _OF_SECTION), *["places"] * isinstance(region, str)})


def needs_docs(kinds: Names) -> bool:
    return any(kind in _OF_DOC for kind in kinds_in(kinds))


def term_finder(kinds: Names, nlp: Language | None = None) -> TermFinder:
    """It gives the terms of each record of a batch. `nlp` is for tags and entities, which records do not keep."""
    chosen = kinds_in(kinds)
    of_text = [find for kind, find in _OF_TEXT.items() if kind in chosen]
    of_doc = [find for kind, find in _OF_DOC.items() if kind in chosen]
    of_section = [find for kind, find in _OF_SECTION.items() if kind in chosen]
    pipeline = (nlp or spacy_geosocial.load()) if of_doc else None

    def find_terms(records: Sequence[Annotated]) -> list[set[str]]:
        texts = [record["text"] for record in records]
        by_kind = [*(map(find, texts) for find in of_text), *(map(find, records) for find in of_section)]
        if pipeline is None:
            return _united(by_kind)
        with pipeline.memory_zone():
            docs = list(pipeline.pipe(texts, disable=["geo_resolver", "geo_classifier", "geo_concepts"]))
            return _united([*by_kind, *(map(find, docs) for find in of_doc)])

    return find_terms


def _united(by_kind: Sequence[Iterable[set[str]]]) -> list[set[str]]:
    return list(map(set.union, *by_kind, strict=True) if by_kind[1:] else by_kind[0])
