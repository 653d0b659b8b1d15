"""The public corpora, each post with the classes that its label allows."""

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.training.convert import IDRISI, TRAIN, banned_posts
from spacy_geosocial.training.corpora import fingerprint, read_columns

NOT_RELATED = ("not_related",)
RELATED = tuple(name for name in CLASSES if name not in NOT_RELATED)
HUMAID = {
    "injured_or_dead_people": "injured_dead",
    "missing_or_found_people": "missing_trapped_found",
    "displaced_people_and_evacuations": "displaced_evacuated",
    "requests_or_urgent_needs": "urgent_needs",
    "rescue_volunteering_or_donation_effort": "donations_volunteering",
    "infrastructure_and_utility_damage": "infrastructure_damage",
    "caution_and_advice": "caution_advice",
}
CRISISLEX = {
    "Affected individuals": ("injured_dead", "missing_trapped_found", "displaced_evacuated"),
    "Donations and volunteering": ("urgent_needs", "donations_volunteering"),
    "Infrastructure and utilities": ("infrastructure_damage",),
    "Caution and advice": ("caution_advice",),
    "Sympathy and support": ("sympathy_support",),
    "Other Useful Information": ("other_useful",),
}
NOT_PICKED = -3.0
LEAST_ENGLISH = 0.7
# Only CrisisLex has links, and a model would tell the corpora apart by them.
_NOT_WORDING = re.compile(r"https?:\S*|\bRT\b|@\w+:?")


class Classed(NamedTuple):
    text: str
    classes: tuple[str, ...]  # it is of one of these
    corpus: str
    event: str


def read_corpora(assets: Path, corpus: Path) -> list[Classed]:
    """One of each wording, less the posts of the test sets. Of two labels for a post, the finer is kept."""
    seen, posts = banned_posts(assets, corpus), []
    for post in (*_idrisi(assets), *_crisislex_t26(assets), *_crisislex_t6(assets), *_chatter(assets)):
        if (key := fingerprint(post.text)) not in seen:
            seen.add(key)
            posts.append(post)
    return posts


def wording(text: str) -> str:
    return " ".join(_NOT_WORDING.sub(" ", html.unescape(text)).split())


def is_english(post: Classed) -> bool:
    known = [english().look_up(word)[1] for word in re.findall(r"(?<![#\w])[^\W\d_]{2,}", wording(post.text).lower())]
    return sum(known) >= LEAST_ENGLISH * len(known)


def mask_of(classes: Iterable[Iterable[str]]) -> np.ndarray:
    """A row for each set of classes, and a column for each of the ten."""
    return np.array([[name in names for name in CLASSES] for names in classes])


def shift_of(posts: Iterable[Classed], off_topic: float) -> np.ndarray:
    """How a post's being in its corpus changes the log-odds of each class. A model need then not learn that.

    IDRISI's posts were picked for being of seven classes, and CrisisLexT6's chatter for being off the topic.
    """
    shifts = {"idrisi": NOT_PICKED * ~mask_of([HUMAID.values()])[0], "off-topic": off_topic * mask_of([NOT_RELATED])[0]}
    return np.array([shifts.get(post.corpus, np.zeros(len(CLASSES))) for post in posts], np.float32)


def _idrisi(assets: Path) -> Iterator[Classed]:
    for path in sorted(assets.glob(IDRISI)):
        with path.open(encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                yield Classed(record["text"], (HUMAID[record["humAID_class"]],), "idrisi", path.parent.name)


def _crisislex_t26(assets: Path) -> Iterator[Classed]:
    for event, (_, text, _, kind, relevance) in _rows(assets / "crisislext26"):
        if classes := NOT_RELATED if relevance == "Not related" else CRISISLEX.get(kind):
            yield Classed(text, classes, "t26", event)


def _crisislex_t6(assets: Path) -> Iterator[Classed]:
    for event, (_, text, topic) in _rows(assets / "crisislext6"):
        yield Classed(text, RELATED if topic == "on-topic" else NOT_RELATED, topic, event)


def _chatter(assets: Path) -> Iterator[Classed]:
    """These posts have no class, and a few are about a crisis."""
    for name in TRAIN:
        yield from (Classed(post.text, tuple(CLASSES), "chatter", "") for post in read_columns(assets / name))


def _rows(folder: Path) -> Iterator[tuple[str, list[str]]]:
    for path in sorted(folder.glob("*/*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from ((path.parent.name.lower(), row) for row in list(csv.reader(file))[1:])
