"""What sort of word one is that no dictionary has."""

import re
from collections.abc import Mapping
from itertools import islice

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import Role, key_of
from spacy_geosocial.gazetteer.variants import demonym_stems
from spacy_geosocial.text.normalizing.sounds import STRETCH, squeezed
from spacy_geosocial.text.normalizing.usage import Usage

NAME_KINDS = (None, "person", "organisation", "location")
KINDS_OF_CHANGE = ("slang", "abbreviation", "acronym", "misspelling")
KIND_OF_LABEL = {
    **dict.fromkeys(("LOC", "GPE", "FAC"), "location"),
    **dict.fromkeys(("ORG", "PRODUCT"), "organisation"),
    **dict.fromkeys(("PER", "PERSON"), "person"),
}
KNOWN_TOWN = 4.5  # in prominence
KNOWN_LAND = 6.3  # and of one whose people have a name
FOREIGN = 1.5  # tenfolds more often than in English
KNOWN_WORD = 2.5  # the Zipf frequency of a spelling that people choose, and do not slip into
_VOWEL = re.compile("[aeiouy]")


def kind_of_change(usage: Usage, word: str, norm: str, listed: Mapping[str, str]) -> str:
    """By how a word is made from its norm."""
    if sort := listed.get(word) or listed.get(squeezed(word)):
        return sort
    parts, letters = norm.split(), norm.replace("'", "").replace(" ", "")
    if len(parts) > 1 and abs(len(squeezed(word)) - len(parts)) < 2:
        return "acronym"
    if letters == word:
        return "misspelling"
    if STRETCH.search(word) or not word.replace("'", "").isalpha() or norm == word + "g" or len(parts) > 1:
        return "slang"
    rest = iter(letters)
    if all(letter in rest for letter in word) and (len(letters) > len(word) + 1 or not _VOWEL.search(word)):
        return "abbreviation"
    is_chosen = len(word) < 5 and usage.of(word).zipf > KNOWN_WORD
    return "slang" if is_chosen else "misspelling"


def kind_of_word(usage: Usage, token: str, listed: Mapping[str, str]) -> str | None:
    """Of a word that stays as it is, and that no recogniser has labelled. Another language's word is of no sort."""
    word = token.lower().removesuffix("'s")
    if word in listed:
        return listed[word]
    use, sense = usage.of(word), next(world().senses(key_of(word)), None)
    kind = NAME_KINDS[use.name_kind]
    is_name = (use.capitals > 0.5 and len(word) > 3) or (token[0].isupper() and not use.capitals < 0.2)
    if not is_name and use.abroad > use.zipf + FOREIGN:
        return None
    if token.isupper() and len(word) < 6 and word.isalpha() and kind not in ("location", "person"):
        return "acronym"
    if any(sense.prominence > KNOWN_LAND for stem in demonym_stems(word) for sense in islice(world().senses(stem), 1)):
        return "location"
    if kind and (is_name or (use.zipf > KNOWN_WORD and len(word) > 3)):
        return kind
    if sense and sense.role == Role.OWN and sense.prominence > KNOWN_TOWN - 1.5 * is_name:
        return "location"
    if is_name:
        return "person" if token[1:].islower() else "organisation"
    if not _VOWEL.search(word):
        return "abbreviation"
    return "slang" if use.zipf or use.in_posts or STRETCH.search(word) else "misspelling"
