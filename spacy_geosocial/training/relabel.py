"""Brings the corpora's labels to one rule: a mention is the name alone, in a hashtag or out of one."""

import re
from collections import Counter
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.variants import demonym_stems
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.name_odds import NameOdds
from spacy_geosocial.places.spans import PLACES
from spacy_geosocial.text.hashtags import find_hashtags
from spacy_geosocial.text.words import words_of
from spacy_geosocial.training.labelled import Labelled

# A name that the corpora label at least this often is taken to be a place where they passed over it.
TRUSTED_IN_HASHTAGS = 0.4
TRUSTED_IN_TEXT = 0.7
CLEAR_ODDS = 0.3  # for a name in a hashtag that the corpora have not met outside one
_AROUND_THE_NAME = re.compile(r"(?:the |[#\s]|\d+ (?=\w+ \w))*(.*?)(?:['’]s|[\s,:;!?])*", re.DOTALL)


def relabel(posts: list[Labelled], nlp: Language, complete_text: bool = True) -> list[Labelled]:
    """The corpora seldom label a place inside a hashtag, and now and then label a handle, a storm or a nationality.

    With `complete_text`, names that they passed over outside hashtags are labelled too.
    """
    docs = [Labelled(post.text, list(trimmed(post))).to_doc(nlp) for post in posts]
    find_names = NameOdds(world())
    seen, labelled = Counter[str](), Counter[str]()
    for doc in docs:
        for key, start, _, _, in_tag in _names(doc, find_names):
            if not in_tag:
                seen[key] += 1
                labelled[key] += any(span.start <= start < span.end for span in doc.spans[PLACES])

    def completed(doc: Doc) -> Labelled:
        spans = [span for name in doc.spans[PLACES] for span in _without_other_words(name)]
        for key, start, end, odds, in_tag in _names(doc, find_names):
            if seen[key] >= 3:
                trusted = labelled[key] / seen[key] >= (TRUSTED_IN_HASHTAGS if in_tag else TRUSTED_IN_TEXT)
            else:
                trusted = in_tag and odds > CLEAR_ODDS
            if (
                trusted
                and (in_tag or complete_text)
                and not any(span.start < end and start < span.end for span in spans)
            ):
                spans.append(doc[start:end])
        return Labelled(doc.text, sorted((span.start_char, span.end_char) for span in spans))

    return list(map(completed, docs))


def trimmed(post: Labelled) -> Iterator[tuple[int, int]]:
    for start, end in post.places:
        match = _AROUND_THE_NAME.fullmatch(post.text, start, end)
        if match and match[1] and "@" not in post.text[max(start - 1, 0) : end] and not _is_demonym(match[1]):
            yield match.span(1)


def _is_demonym(name: str) -> bool:
    """It ends like one, is no notable place itself, and begins like a country or region."""
    key = key_of(name)
    stems = demonym_stems(key)
    if stems == [key]:  # "Philippines" looks like the plural of its own adjective
        return False
    # One corpus has lost its apostrophes, so "Haitis" is Haiti. A single stem is an irregular one, and certain.
    if len(stems) != 1 and any(_prominence(name) > 5 for name in (key, key.removesuffix("s"))):
        return False
    return any(_prominence(stem) > 7 for stem in stems)


def _prominence(key: str) -> float:
    return next((sense.prominence for sense in world().senses(key)), 0.0)


def _without_other_words(span: Span) -> list[Span]:
    """A hashtag that is labelled whole, such as "#KeralaFloods", keeps only its place; "Hurricane Irma" nothing."""
    cues = [CUES.get(token.lower_) for token in span]
    if "storm" in cues:
        return []
    end = len(span)
    while end and cues[end - 1] == "hazard":
        end -= 1
    return [span[:end]] if end else []


def _names(doc: Doc, find_names: NameOdds) -> Iterator[tuple[str, int, int, float, bool]]:
    """Each gazetteer name's key, offsets and odds, and whether it is in a hashtag."""
    words = words_of(doc)
    tags = [span for span, _, _ in find_hashtags(doc, words)]
    inside = {index for tag in tags for index in range(tag.start, tag.end)}
    # Hashtags are often in lower case, which would count against a name.
    for start, end, odds in find_names([word.title() if index in inside else word for index, word in enumerate(words)]):
        in_tag = any(tag.start < start and end <= tag.end for tag in tags)
        after_storm = start > 0 and CUES.get(words[start - 1].lower()) == "storm"
        if not after_storm:
            yield key_of("".join(words[start:end])), start, end, odds, in_tag
