"""Chooses the classifier's words. Names are left out, so that it cannot lean on those of an event."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.situation.classifying.vocabulary import Vocabulary, words_in
from spacy_geosocial.text import word_classes
from spacy_geosocial.text.lexicon import english

WORDS = 40_000
DIMENSIONS = 128
LEAST_EVENTS = 4
MOST_IN_ONE_EVENT = 0.5
PLACE_LIKE = 5  # of `WordClass.placeness`


def choose_vocabulary(keys: list[str], vectors: np.ndarray, posts: Iterable[tuple[list[str], str]]) -> Vocabulary:
    """From general word vectors, the commonest first, and the tokens of posts, each with its event."""
    events: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens, event in posts:
        for word in dict.fromkeys(word for token in tokens for word in words_in(token)):
            events[word][event] += 1
    classes = word_classes.WordClasses(packed.Packed(word_classes.BUNDLED_CLASSES, *word_classes.FORMAT))
    attested = [word for word, counts in events.items() if counts.total() >= LEAST_EVENTS]
    candidates = (word for word in dict.fromkeys([*attested, *keys]) if words_in(word) == [word])
    words = [word for word in candidates if not _is_name(word, classes.get(word), events[word])][:WORDS]
    rows = {key: row for row, key in enumerate(keys)}
    known = [word for word in words if word in rows]
    table = vectors[[rows[word] for word in known]]
    # The common words say which directions matter.
    table = table @ np.linalg.svd(table[: len(attested)], full_matrices=False)[2][:DIMENSIONS].T
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    # Numbers, signs and emoji have no vector. Any will do that is like no other.
    chance = np.random.default_rng(0)
    made_up = chance.normal(0, DIMENSIONS**-0.5, (len(words) - len(known) + 1, DIMENSIONS))
    whole = np.rint(np.concatenate([table, made_up]) * 250).clip(-127, 127)
    others = (word for word in words if word not in rows)
    return Vocabulary.of(dict(zip([*known, *others], whole[:-1], strict=True)), whole[-1])


def _is_name(word: str, kind: word_classes.WordClass | None, events: Counter[str]) -> bool:
    """A name that every event has, such as FEMA or Monday, does not count."""
    if not word.isalpha():
        return False
    is_local = events.total() >= 10 and max(events.values()) > MOST_IN_ONE_EVENT * events.total()
    is_widespread = len(events) >= LEAST_EVENTS and not is_local
    if kind is None:
        return not is_widespread
    in_dictionary = english().look_up(word)[1]
    if in_dictionary and kind.capitals <= 2:
        return len(word) <= 3 and is_local and kind.capitals == 2
    if kind.placeness >= PLACE_LIKE or (is_local and (kind.capitals > 1 or kind.placeness > 2)):
        return True
    return not (is_widespread or kind.capitals <= (3 if in_dictionary else 1))
