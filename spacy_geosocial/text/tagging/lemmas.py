"""Lemmas: suffix rules that are checked against the lexicon, and a learned table of where they go wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from spacy_geosocial import packed
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english

FORMAT = ("table of lemmas", 1)
_AS_WRITTEN = {"PROPN", "PUNCT", "SYM", "X", "SPACE"}
_LAST_LETTERS = {"NOUN": ("s", "men"), "VERB": ("s", "ed", "ing", "in", "in'"), "ADJ": ("er", "est")}
_PLURAL = re.compile(r"(.+[^su'])s")
_ENDINGS = {
    "VERB": re.compile(r"(.*[aeiouy].*)(?:(?<!e)ed|ing|(?<![aeo])in'?)"),
    "ADJ": re.compile(r"(.{3,})(?:er|est)"),
}
# Such a stem doubles its last letter, so "hoped" is not from "hop".
_SHORT = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_LONGEST = 30


def pack_lemmas(tokens: Iterable[tuple[str, str, str]]) -> bytes:
    """From each token's word, tag and lemma. A word's commonest lemma is kept where the rules give another."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in tokens:
        if lemma and tag not in _AS_WRITTEN and word.replace("'", "").replace("’", "").isalpha():
            seen[tag, _plain(word)][lemma] += 1
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for (tag, word), lemmas in sorted(seen.items()):
        lemma, count = lemmas.most_common(1)[0]
        # Capitals that were seen once are as likely a title's as a name's.
        if lemma != (lemma_by_rule(word, tag) or word) and (count > 1 or lemma.islower()):
            table[tag][word] = lemma
    return packed.pack(*FORMAT, table, {})


class Lemmas:
    def __init__(self, file: packed.Packed) -> None:
        self.file = file
        self._by_tag: Memo[str, Memo[str, str]] = Memo(lambda tag: Memo(partial(self._lemma, tag), 50_000))

    def of(self, words: list[str], tags: list[str], norms: Mapping[int, str]) -> list[str]:
        """`norms` has, by position, the norms that are more than a word in lower case."""
        by_tag = self._by_tag
        lemmas = [word if tag in _AS_WRITTEN else by_tag[tag][word] for word, tag in zip(words, tags, strict=True)]
        for position, norm in norms.items():
            # A misspelt word is easily taken for a name, but seldom has a name's capital.
            if norm.isalpha() and (tags[position] not in _AS_WRITTEN or words[position].islower()):
                lemmas[position] = by_tag[tags[position]][norm]
        return lemmas

    def _lemma(self, tag: str, word: str) -> str:
        plain = _plain(word)
        if tag in self.file.meta and plain in self.file.meta[tag]:
            return self.file.meta[tag][plain]
        lemma = lemma_by_rule(plain, tag) or plain
        # The dictionary has no names, so "Nepalese" and "SUVs" keep their capitals.
        if word != plain and tag in ("ADJ", "NOUN") and plain.startswith(lemma) and not english().look_up(lemma)[1]:
            return word if word.isupper() or lemma == plain else word[: len(lemma)]
        return lemma


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def lemma_by_rule(word: str, tag: str) -> str | None:
    """The commonest of the stems that are words. Only a word that the dictionary lacks may have one that it lacks."""
    if len(word) > _LONGEST or not word.endswith(_LAST_LETTERS.get(tag, ())):
        return None
    look_up = english().look_up
    found = [(not listed, rarity, stem) for stem in _stems(word, tag) for rarity, listed in [look_up(stem)] if rarity]
    if not found or (min(found)[0] and look_up(word)[1]):
        return None
    return min(found)[2]


def _stems(word: str, tag: str) -> Iterator[str]:
    if tag in ("NOUN", "VERB") and (match := _PLURAL.fullmatch(word)):
        yield match[1]
        if word.endswith("ies") and len(word) > 4:
            yield f"{word[:-3]}y"
        elif word.endswith(("sses", "uses", "xes", "zes", "ches", "shes", "oes")) and len(word) > 4:
            yield word[:-2]
    elif tag == "NOUN" and word.endswith("men") and len(word) > 5:
        yield f"{word[:-3]}man"
    elif tag in _ENDINGS and (match := _ENDINGS[tag].fullmatch(word)):
        stem = match[1]
        if (
            tag == "ADJ"
            and stem[-1] != "i"
            and not all(english().look_up(stem + ending)[1] for ending in ("er", "est"))
        ):
            return
        yield f"{stem}e"
        if stem[-1] == "i":
            yield f"{stem[:-1]}y"
        elif not _SHORT.fullmatch(stem):
            yield stem
        if stem[-2:] == 2 * stem[-1] and not (stem[-1] in "lsfz" and _SHORT.fullmatch(stem[:-1])):
            yield stem[:-1]
