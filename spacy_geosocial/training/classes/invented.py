"""Invented posts, from the grammar in `corpus/classes.toml` and from halves of real ones."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.training.classes.corpora import Classed, is_english, wording

POSTS_A_LINE = 80
SPLICES_A_POST = {"t26": 4, "idrisi": 1}
_CHOICE = re.compile(r"\{(\w+)\}|\(([^()]*)\)")


def invented_posts(corpus: Path, seed: int = 0) -> Iterator[Classed]:
    grammar = tomllib.loads((corpus / "classes.toml").read_text(encoding="utf-8"))
    chance = random.Random(seed)

    def choose(match: re.Match[str]) -> str:
        return chance.choice(grammar["slots"][match[1]] if match[1] else match[2].split("|"))

    for label, lines in grammar["posts"].items():
        for line in lines * POSTS_A_LINE:
            text = f"{{lead}}{line}{{tail}}"
            while _CHOICE.search(text):
                text = _CHOICE.sub(choose, text)
            yield Classed(text, (label,), "invented", "")


def spliced_posts(posts: list[Classed], seed: int = 0) -> Iterator[Classed]:
    """The start of a post with the end of another of its event. The teacher's verdict shows which words count."""
    chance, events = random.Random(seed), defaultdict(list)
    for post in posts:
        if post.corpus in SPLICES_A_POST and is_english(post):
            events[post.corpus, post.event].append(wording(post.text).split())
    for (corpus, event), texts in events.items():
        for first in texts * SPLICES_A_POST[corpus]:
            second = chance.choice(texts)
            start, end = (round(len(words) * chance.uniform(0.2, 0.8)) for words in (first, second))
            yield Classed(" ".join(first[:start] + second[end:]), tuple(CLASSES), "spliced", event)
