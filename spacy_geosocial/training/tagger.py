"""Fits the bundled tagger, and learns its table of lemmas."""

import argparse
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.util import minibatch

from spacy_geosocial import packed
from spacy_geosocial.text.tagging.component import BUNDLED_LEMMAS
from spacy_geosocial.text.tagging.lemmas import pack_lemmas
from spacy_geosocial.text.tagging.tagger import BUNDLED_WEIGHTS, TAGS, WordTagger, fit_tagger
from spacy_geosocial.training.convert import banned_posts
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.tagger_corpora import Tagged, from_treebank, read_ark, read_conllu, read_taught

TREEBANK = "ud-ewt/en_ewt-ud-train.conllu"
TREEBANK_TEST = "ud-ewt/en_ewt-ud-test.conllu"
ARK = ("daily547.conll", "oct27.splits/oct27.train", "oct27.splits/oct27.dev", "oct27.splits/oct27.test")
ARK_COPIES = 2
# What a corpus's own tag adds to the draft's scores. The teacher errs on slang, so a sure draft overrules it.
CERTAIN, TAUGHT = 30.0, 7.0
CASES: dict[Callable[[str], str], float] = {str: 0.85, str.lower: 0.12, str.upper: 0.03}
DRAFT = {"c1": 0.05, "c2": 0.5, "max_iterations": 50, "all_possible_states": False}
FINAL = {"c1": 0.3, "c2": 1.0, "max_iterations": 90}
SEED = 0
# Irregular forms that the treebank is too small to have. Each group begins with its lemma.
IRREGULAR = {
    "VERB": "arise arisen, awake awoke awoken, bear borne, beat beaten, bind bound, bite bit bitten, bleed bled, "
    "burn burnt, cling clung, dig dug, dream dreamt, drink drank drunk, flee fled, fling flung, forbid forbade "
    "forbidden, foresee foreseen, forgive forgave forgiven, free freed, freeze froze, kneel knelt, leap leapt, "
    "lend lent, lie lain, mimic mimicked mimicking, mislead misled, mistake mistook mistaken, overcome overcame, "
    "overrun overran, overtake overtaken, overthrow overthrew overthrown, panic panicked, rebuild rebuilt, "
    "repay repaid, ring rung, rise risen, shake shook, shine shone, shrink shrank shrunk, sing sang sung, "
    "sink sank sunk, slay slain, slide slid, smell smelt, speed sped, spill spilt, spin spun, spit spat, "
    "spring sprung, sting stung, strike stricken, swear swore, swell swollen, swim swam swum, tear tore, tie tying, "
    "traffic trafficked trafficking, undergo underwent undergone, uphold upheld, weep wept, wind wound, "
    "withhold withheld, withstand withstood",
    "NOUN": "bacterium bacteria, calf calves, crisis crises, diagnosis diagnoses, goose geese, half halves, "
    "leaf leaves, loaf loaves, ox oxen, phenomenon phenomena, scarf scarves, self selves",
}


def settled(draft: WordTagger, posts: Iterable[Tagged], trust: float) -> Iterator[Tagged]:
    """The posts with one tag to a word."""
    for batch in minibatch(posts, 256):
        options = [tags.split() for post in batch for tags in post.tags]
        hints = np.array([[trust * (tag in allowed) for tag in TAGS] for allowed in options])
        tags = iter(draft.tag([post.words for post in batch], hints))
        yield from (Tagged(post.words, list(islice(tags, len(post.words)))) for post in batch)


def fitted(posts: list[Tagged], settings: dict[str, float]) -> bytes:
    changes = random.Random(SEED).choices(list(CASES), list(CASES.values()), k=len(posts))
    texts = (list(map(change, post.words)) for change, post in zip(changes, posts, strict=True))
    return fit_tagger(texts, [post.tags for post in posts], settings)


def lemmas_of(sentences: list[list[list[str]]]) -> Iterator[tuple[str, str, str]]:
    for _, word, lemma, tag, penn_tag, features, *_ in (row for rows in sentences for row in rows):
        # A slip's lemma is that of the word that was meant, and must not teach that "loose" is "lose".
        is_slip = "Typo=Yes" in features and tag in ("NOUN", "VERB", "ADJ", "ADV")
        if lemma != "_" and not is_slip and not penn_tag.startswith("NNP"):
            yield word, tag, lemma
    for tag, groups in IRREGULAR.items():
        for lemma, *forms in map(str.split, groups.split(",")):
            yield from ((form, tag, lemma) for form in forms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("taught", type=Path, help="the posts that tagger_teacher labelled")
    parser.add_argument("output", type=Path, help="a folder")
    args = parser.parse_args()
    banned = banned_posts(args.assets, args.corpus)
    banned |= {fingerprint(" ".join(row[1] for row in rows)) for rows in read_conllu(args.assets / TREEBANK_TEST)}

    def allowed(post: Tagged) -> bool:
        return fingerprint(" ".join(post.words)) not in banned

    sentences = [rows for rows in read_conllu(args.assets / TREEBANK) if allowed(from_treebank(rows))]
    packed.save(args.output / BUNDLED_LEMMAS.name, pack_lemmas(lemmas_of(sentences)))
    posts = list(map(from_treebank, sentences))
    ark = [post for name in ARK for post in read_ark(args.assets / "twpos" / name) if allowed(post)]
    posts += ARK_COPIES * list(settled(WordTagger(fitted(posts, DRAFT)), ark, CERTAIN))
    taught = list(settled(WordTagger(fitted(posts, DRAFT)), filter(allowed, read_taught(args.taught)), TAUGHT))
    print(f"{len(sentences):,} sentences, {len(ark):,} of ARK's posts and {len(taught):,} model-labelled posts")
    packed.save(args.output / BUNDLED_WEIGHTS.name, fitted(posts + taught, FINAL))


if __name__ == "__main__":
    main()
