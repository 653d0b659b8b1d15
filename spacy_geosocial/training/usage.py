"""Compiles the table of usage from wordfreq, two dictionaries, the posts, and the word vectors of a spaCy pipeline."""

import argparse
import html
import re
from collections import Counter, defaultdict
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import marisa_trie
import numpy as np
import wordfreq
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab

from spacy_geosocial import packed
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.normalizing.oov import NAME_KINDS
from spacy_geosocial.text.normalizing.sounds import sound_of
from spacy_geosocial.text.normalizing.usage import EDGE, FORMAT, VECTOR_SCALE, ZIPF_STEPS, Standing, Use, is_word
from spacy_geosocial.training.convert import TRAIN, banned_posts
from spacy_geosocial.training.corpora import fingerprint, read_columns
from spacy_geosocial.training.tag_words import read_posts

WORDS = 180_000
OTHER_LANGUAGES = "es pt fr it de nl id fil tr".split()
WORDS_OF_A_LANGUAGE = 12_000
WORDS_WITH_VECTORS = 70_000
DIMENSIONS = 48
LEAST_STANDARD_ZIPF = 2.3
LEAST_SPELLING_ZIPF = 2.8
MOST_OF_A_SOUND = 8
NO_CAPITALS = 255
_TAGS = {
    "person": ("PER", "person"),
    "organisation": ("ORG", "corporation", "group", "product"),
    "location": ("LOC", "location"),
}
_TOKEN = re.compile(r"https?:\S+|[@#&]\w+|[^\W_]+(?:'[a-z]+)?|[^\w\s]+")
_CONTRACTION = re.compile(r"[a-z]+(?:n't|'m|'re|'ve|'ll|'d)|(?:it|that|there|what|who|he|she|let|here|where|how)'s")
# Standard, though the dictionaries take them for names or lack them.
_EVERYDAY = (
    "a i ok okay tv internet monday tuesday wednesday thursday friday saturday sunday january february april june july "
    "september october november december christmas english gonna wanna gotta kinda etc retweet tweeting "
    "tweeted y'all hashtag selfie smartphone wifi"
)


def count_uses(posts: list[str]) -> tuple[Counter[str], Counter[str], dict[str, list[bool]]]:
    """Words, pairs of them, and whether each word is capitalised where a lower-case word comes before it."""
    words, pairs, capitals = Counter[str](), Counter[str](), defaultdict(list)
    for tokens in (_TOKEN.findall(html.unescape(post).replace("’", "'")) for post in posts):
        plain = [EDGE, *(word if is_word(word := token.lower()) else EDGE for token in tokens), EDGE]
        words.update(plain[1:])
        pairs.update(map(" ".join, pairwise(plain)))
        for before, token in pairwise(tokens):
            if before.islower() and before.isalpha():
                capitals[token.lower()].append(token[0].isupper())
    return words, pairs, capitals


def standings(zipfs: dict[str, float], leans_to_capitals: set[str]) -> dict[str, Standing]:
    """A Scrabble list has no names, and much that nobody means. SymSpell's has names, and is otherwise sound."""
    listing = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    spelt, playable = {line.split()[0] for line in listing.splitlines()}, set(english().dictionary())
    real = playable | {word for word in spelt if len(word) > 4 and word not in leans_to_capitals}
    standard = {word for word in real & spelt if zipfs.get(word, 0) > LEAST_STANDARD_ZIPF + 2 * (len(word) < 3)}
    standard |= {word for word in zipfs if _CONTRACTION.fullmatch(word) and zipfs[word] > 3.3} | set(_EVERYDAY.split())
    return dict.fromkeys(real, Standing.REAL) | dict.fromkeys(standard, Standing.STANDARD)


def name_kinds(assets: Path, corpus: Path, vectors: dict[str, np.ndarray]) -> dict[str, int]:
    """What sort of name each word is, if any: learned from the words that the corpora label."""
    votes, banned = defaultdict[str, Counter[int]](Counter), banned_posts(assets, corpus)
    for name in TRAIN:
        readings = [list(read_columns(assets / name, _TAGS[kind])) for kind in NAME_KINDS[1:]]
        for posts in zip(*readings, strict=True):
            for match in (
                re.finditer(r"(?<![@\w])[A-Za-z]{2,}", posts[0].text)
                if fingerprint(posts[0].text) not in banned
                else ()
            ):
                sorts = (n for n, post in enumerate(posts, 1) if any(a <= match.start() < b for a, b in post.places))
                votes[match[0].lower()][next(sorts, 0)] += 1
    known = {word: counts.most_common(1)[0][0] for word, counts in votes.items() if word in vectors}
    model = LogisticRegression(alpha=0.1, max_iter=300, class_weight="balanced")
    model.fit([vectors[word] for word in known], list(known.values()))
    kinds = dict(zip(vectors, model.predict(np.array(list(vectors.values()))).tolist(), strict=True))
    return kinds | {word: counts.most_common(1)[0][0] for word, counts in votes.items() if counts.total() > 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("pipeline", type=Path, help="a folder with a spaCy pipeline that has vectors below it")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    counts, pair_counts, capitals = count_uses(read_posts(args.assets, args.corpus))
    shares = wordfreq.get_frequency_dict("en", "large")
    zipfs = {word: float(np.log10(shares[word])) + 9 for word in list(filter(is_word, shares))[:WORDS]}

    abroad: dict[str, float] = {}
    for language in OTHER_LANGUAGES:
        for word in filter(is_word, wordfreq.top_n_list(language, WORDS_OF_A_LANGUAGE)):
            abroad[word] = max(abroad.get(word, 0), wordfreq.zipf_frequency(word, language))

    table = Vocab().from_disk(next(args.pipeline.rglob("key2row")).parent)
    rows = {table.strings[key]: row for key, row in table.vectors.key2row.items()}
    ranks = {word: rank for rank, word in enumerate(rows)}
    leans_to_capitals = {
        word
        for word in zipfs
        if 3 * min(ranks.get(form, len(ranks)) for form in (word.title(), word.upper())) < ranks.get(word, len(ranks))
    }
    standing = standings(zipfs, leans_to_capitals)

    def vector(word: str, *spellings: str) -> np.ndarray | None:
        row = next((rows[form] for form in (*spellings, word, word.title(), word.upper()) if form in rows), None)
        return None if row is None else normalize(table.vectors.data[row : row + 1])[0]

    as_names = {
        word: found
        for word in zipfs
        if (found := vector(word, *[word.title()] * (word in leans_to_capitals))) is not None
    }
    kinds = name_kinds(args.assets, args.corpus, as_names)
    # Only noisy words and what they may stand for are compared.
    compared = [word for word in as_names if standing.get(word) != Standing.REAL and word not in leans_to_capitals][
        :WORDS_WITH_VECTORS
    ]
    reduced = normalize(PCA(DIMENSIONS, random_state=0).fit_transform([as_names[word] for word in compared]))
    vector_rows = {word: row for row, word in enumerate(compared, 1)}

    words = marisa_trie.Trie([*zipfs, *abroad, *standing, *(word for word, count in counts.items() if count > 1)])
    uses = np.array(
        [
            (
                round(zipfs.get(word, 0) * ZIPF_STEPS),
                round(abroad.get(word, 0) * ZIPF_STEPS),
                counts[word],
                round(100 * np.mean(capitals[word]))
                if capitals.get(word)
                else 100
                if word in leans_to_capitals
                else NO_CAPITALS,
                standing.get(word, 0),
                kinds.get(word, 0),
                vector_rows.get(word, 0),
            )
            for word in map(words.restore_key, range(len(words)))
        ]
    )
    standard, by_sound = [word for word in zipfs if standing.get(word) == Standing.STANDARD], defaultdict(list)
    for word in standard:
        by_sound[sound_of(word)].append(word)
    pairs = marisa_trie.Trie(pair for pair, count in pair_counts.items() if count > 1)
    parts = {
        "words": words,
        **{
            name: column.astype(np.min_scalar_type(column.max()))
            for name, column in zip(Use._fields, uses.T, strict=True)
        },
        "pairs": pairs,
        "pair_counts": np.array(
            [min(pair_counts[pairs.restore_key(n)], 2**16 - 1) for n in range(len(pairs))], np.uint16
        ),
        "sounds": marisa_trie.Trie(
            f"{sound} {word}" for sound, alike in by_sound.items() for word in alike[:MOST_OF_A_SOUND]
        ),
        "spelling": marisa_trie.Trie(word for word in standard if zipfs[word] > LEAST_SPELLING_ZIPF and len(word) > 2),
        "vectors": np.round(np.vstack([np.zeros(DIMENSIONS), reduced]) * VECTOR_SCALE).astype(np.int8),
    }
    packed.save(args.output, packed.pack(*FORMAT, {"words_in_posts": counts.total()}, parts))


if __name__ == "__main__":
    main()
