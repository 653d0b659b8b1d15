"""Invented posts, from the grammar in `corpus/classes.toml`."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.training.classes.corpora import Classed

POSTS_A_LINE = 80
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
