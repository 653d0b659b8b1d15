"""The tagger's corpora. Other tag sets only narrow a word's universal tag down, and a draft model does the rest."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import srsly

from spacy_geosocial.text.tagging.features import EMOJI, HANDLE, LINK, form_of


def _table(text: str) -> dict[str, str]:
    return {tag: row.split("=")[1] for row in text.split(";") for tag in row.split("=")[0].split()}


_FROM_ARK = _table(
    "N S = NOUN PRON; O L = PRON; ^ Z M = PROPN; V = VERB AUX; A = ADJ; R = ADV PART; ! = INTJ; D = DET PRON ADJ;"
    "P = ADP SCONJ PART ADV; & = CCONJ; T = ADP ADV; X Y = PRON DET ADV; # U = X; ~ = X PUNCT; E = SYM;"
    "$ = NUM ADJ; , = PUNCT SYM; G = X SYM PUNCT INTJ PART; @ = PROPN"
)
_FROM_PENN = _table(
    "NN NNS = NOUN PRON SYM; NNP NNPS = PROPN; VB VBD VBG VBN VBP VBZ = VERB AUX; MD = AUX; JJ JJR JJS = ADJ;"
    "RB RBR RBS WRB = ADV PART; IN = ADP SCONJ; TO = PART ADP; RP = ADP ADV; DT PDT WDT = DET PRON; CC = CCONJ;"
    "PRP PRP$ WP WP$ EX = PRON; CD = NUM; UH = INTJ; POS = PART; FW = X; $ = SYM;"
    ". , : `` '' -LRB- -RRB- HYPH NFP SYM = PUNCT SYM"
)
_CLITIC = re.compile(r"(\w+?)(n['’]t|['’](?:s|m|d|re|ve|ll))", re.IGNORECASE)


class Tagged(NamedTuple):
    words: list[str]
    tags: list[str]  # for each word, the tags that it may have, parted by spaces; none for any


def read_conllu(path: Path) -> Iterator[list[list[str]]]:
    """Each sentence's rows, a word to a row."""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        if rows := [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]:
            yield rows


def from_treebank(rows: list[list[str]]) -> Tagged:
    """Every word of a name is a PROPN, though the treebank has "United" as an adjective."""
    return _post([(row[1], "PROPN" if row[4].startswith("NNP") else row[3]) for row in rows])


def read_ark(path: Path) -> Iterator[Tagged]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        tokens = []
        for word, tag in (line.split("\t") for line in block.split("\n")):
            if parts := _CLITIC.fullmatch(word):
                tokens += [(parts[1], _FROM_ARK[tag]), (parts[2], "PART" if tag in "SZ" else "")]
            else:
                tokens.append((word, _FROM_ARK[tag]))
        yield _post(tokens)


def read_taught(path: Path) -> Iterator[Tagged]:
    for post in srsly.read_jsonl(path):
        yield _post([(word, _FROM_PENN.get(tag, "")) for word, tag in zip(post["words"], post["tags"], strict=True)])


def _post(tokens: list[tuple[str, str]]) -> Tagged:
    """Gives what is particular to posts the same tag in every corpus."""
    words, tags = [word for word, _ in tokens], [tag for _, tag in tokens]
    forms = list(map(form_of, words))
    for index, form in enumerate(forms):
        tags[index] = {LINK: "X", HANDLE: "PROPN", EMOJI: "SYM", "#": "SYM"}.get(form, tags[index])
        if index and form == HANDLE and forms[index - 1] in ("RT", "MT"):
            tags[index - 1 : index + 1] = "X", "X"
    return Tagged(words, tags)
