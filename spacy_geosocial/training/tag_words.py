"""Compiles the costs that split hashtags, from wordfreq, wordsegment's counts, posts and a pipeline's vocabulary."""

import argparse
import html
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, pairwise, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import wordfreq
import wordsegment
from spacy.vocab import Vocab

from spacy_geosocial import packed
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.tag_words import SYMBOLS, pack_tag_words, symbols_of
from spacy_geosocial.training.convert import IDRISI, TRAIN, banned_posts
from spacy_geosocial.training.corpora import fingerprint, read_columns, read_idrisi
from spacy_geosocial.training.lexicon import TAG_WORDS, read_counts
from spacy_geosocial.training.unlabelled import read_texts

# Chosen with the segmenter's costs. First, each source's weight beside that of wordfreq's English.
WEB, POSTS, FOREIGN = 0.05, 0.4, 0.002
WEB_PAIRS, POST_PAIRS = 1.25, 0.4
LANGUAGES = ("es", "pt", "fr", "de", "it", "nl", "id", "fil")
RAREST = 8.8
# Tags are not prose: the commonest words are rarer in them, and the rarest commoner.
COMMON, COMMON_SLOPE = 3.5, 0.8
RARE, RARE_SLOPE = 6.0, 0.15
SHORT_WORD = {1: 2.3, 2: 0.6}  # by length; text is full of stray letters
ORDINARY_SHORT_WORDS = "a i u am an as at be by do go he if im in is it me my no of on or so to up ur us we".split()
GLUED = 1.05  # "homerun": no dictionary's word, but made of common ones
LEAST_PART_SHARE = 3e-6
SURE_WORD_SHARE = 1e-7
POLITICS = 1e-3  # the share of the "poli" of "#abpoli"
PAIR_DISCOUNT, PAIR_SMOOTHING = 0.9, 5
MOST_PAIRS = 135_000
HUMPED_AMONG = 100_000  # the commonest spellings
ENDINGS, ENDING_WEIGHT = 300, 1.5
SPELLING_SMOOTHING, RANDOM_LETTERS, SPELLING_WEIGHT = 30, 0.2, 0.95

_WORD = re.compile(r"[a-z]+|(?=.{2,5}$)(?!.*\d\d)(?=.*[a-z])[a-z0-9]+")  # "mp3" and "2day" too
_CAMEL_WORD = re.compile(r"[A-Z][a-z]+|[A-Z]+(?![a-z])|[a-z]+|\d+")
_CODE_TAG = re.compile(r"[a-z]{2,3}(?:wx|poli)")  # a region's weather or politics
_NO_WORDS = re.compile(r"https?:\S*|@\w+|\bRT\b")

Pair = tuple[str, str]


def read_posts(assets: Path, corpus: Path) -> list[str]:
    texts = [*read_texts(assets), *(post.text for name in TRAIN for post in read_columns(assets / name))]
    texts += [post.text for path in sorted(assets.glob(IDRISI)) for post in read_idrisi(path)]
    banned = banned_posts(assets, corpus)
    return [text for key, text in {fingerprint(text): text for text in texts}.items() if key not in banned]


def clauses_of(text: str) -> Iterator[tuple[str, ...]]:
    """The runs of words between punctuation. A hashtag is one if its capitals part its words."""

    def spelt_out(tag: re.Match[str]) -> str:
        words = _CAMEL_WORD.findall(tag[1])
        is_clear = len(words) > 1 and not re.search("[A-Z]{2}[a-z]", tag[1])
        return f"|{' '.join(words)}|" if is_clear else "|"

    text = re.sub(r"#(\w+)", spelt_out, _NO_WORDS.sub("|", html.unescape(text)))
    return filter(None, (tuple(run.split()) for run in re.split(r"[^\w ]", re.sub("['’]", "", text).lower())))


def _as_in_tags(shares: Iterable[tuple[str, float]]) -> dict[str, float]:
    """A tag has no apostrophes, and is looked up without its accents."""
    plain: dict[str, float] = {}
    for word, share in shares:
        key = key_of(word) if word.isalpha() and not word.isascii() else word.replace("'", "")
        if _WORD.fullmatch(key):
            plain[key] = plain.get(key, 0) + share
    return plain


def _is_glued(word: str, is_part: Callable[[str], bool]) -> bool:
    """Whether it is two or more parts, of three letters or more."""
    cuts = (cut for cut in range(3, len(word) - 2) if is_part(word[:cut]))
    return any(is_part(word[cut:]) or _is_glued(word[cut:], is_part) for cut in cuts)


def _is_lost_tag(word: str, counts: Counter[str]) -> bool:
    """Such as "prayforboston" without its "#", or the "prayfor" of "#PrayforBoston"."""
    return _is_glued(word, lambda part: counts[part] > counts[word] / 2)


def word_costs(shares: Mapping[str, float], common: Collection[str], humped: Collection[str]) -> dict[str, float]:
    # The model of spelling starts at three letters.
    short = dict.fromkeys([*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))], 10**-RAREST)
    costs = {}
    for word, share in (short | {word: share for word, share in shares.items() if share > 10**-RAREST}).items():
        rarity = -math.log10(share)
        cost = rarity + COMMON_SLOPE * max(COMMON - rarity, 0) - RARE_SLOPE * max(rarity - RARE, 0)
        if len(word) in SHORT_WORD and word not in ORDINARY_SHORT_WORDS:
            cost += SHORT_WORD[len(word)]
        is_one = word in humped or english().look_up(word)[1] or not _is_glued(word, common.__contains__)
        costs[word] = cost if is_one else cost + GLUED
    for share, words in (TAG_WORDS | {POLITICS: "poli"}).items():
        costs |= {word: min(-math.log10(share), costs.get(word, math.inf)) for word in words.split()}
    return costs


def pair_costs(chances: Mapping[Pair, float], words: Mapping[str, float]) -> dict[Pair, float]:
    """The pairs that tell the most beyond their words, the most telling last."""
    costs, worth = {}, {}
    for (first, second), chance in chances.items():
        if first in words and second in words:
            cost = costs[first, second] = -math.log10(chance + 10 ** -words[second])
            worth[first, second] = 10 ** -(words[first] + cost) * (words[second] - cost) ** 2
    return {pair: costs[pair] for pair in sorted(worth, key=worth.__getitem__)[-MOST_PAIRS:]}


def read_humps(pipeline: Path) -> dict[str, int]:
    """Where the inner capital is, in the words that usually have one if they have any: "iPhone", "McDonalds"."""
    vocab = Vocab().from_disk(next(pipeline.rglob("key2row")).parent)
    spellings = [vocab.strings[orth] for orth in list(vocab.vectors.key2row)[:HUMPED_AMONG]]
    usual = {word.lower(): word for word in reversed(spellings) if not word.islower() and not word.isupper()}
    humps = {key: hump.start() + 1 for key, word in usual.items() if (hump := re.search("[a-z][A-Z]", word))}
    return {key: hump for key, hump in humps.items() if not any(sense.cuts for sense in world().senses(key))}


def spelling_costs(words: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """A model of four symbols, smoothed by those of fewer: the costs of a word's first three, and of each next one."""
    symbols = np.frombuffer(symbols_of(f"   {'   '.join(filter(str.isalpha, words))} "), np.uint8)
    grams = np.lib.stride_tricks.sliding_window_view(symbols, 4)
    counts = np.zeros([SYMBOLS] * 4)
    np.add.at(counts, tuple(grams[grams[:, 2:].any(axis=1)].T), 1)
    chances = np.full(SYMBOLS, 1 / SYMBOLS)
    for unseen in (3, 2, 1, 0):
        seen = counts.sum(axis=tuple(range(unseen)))
        chances = (seen + SPELLING_SMOOTHING * chances) / (seen.sum(axis=-1, keepdims=True) + SPELLING_SMOOTHING)
    letters = -SPELLING_WEIGHT * np.log10((1 - RANDOM_LETTERS) * chances + RANDOM_LETTERS / SYMBOLS)
    openings = letters[0, 0, 0][:, None, None] + letters[0, 0][:, :, None] + letters[0]
    for costs in (openings, letters):
        costs[0] = costs[:, 0] = costs[:, :, 0] = math.inf  # no word runs through a digit
    return openings, letters


def compile_table(texts: Iterable[str], humps: Mapping[str, int]) -> bytes:
    clauses = sorted({clause for text in texts for clause in clauses_of(text)})
    counts = Counter(word for clause in clauses for word in clause)
    total, source = counts.total(), wordsegment.Segmenter
    web = read_counts(source.UNIGRAMS_FILENAME)
    general = _as_in_tags(wordfreq.get_frequency_dict("en", "large").items())
    foreign = _as_in_tags(item for code in LANGUAGES for item in wordfreq.get_frequency_dict(code, "small").items())
    lost = {word for word in counts if general.get(word, 0) < SURE_WORD_SHARE and _is_lost_tag(word, counts)}
    shares = _as_in_tags(
        [
            *general.items(),
            *((word, WEB * count / source.TOTAL) for word, count in web.items()),
            *((word, POSTS * (count - 1) / total) for word, count in counts.items() if word not in lost),
            *((word, FOREIGN * share) for word, share in foreign.items()),
        ]
    )
    shares = {word: share for word, share in shares.items() if not _CODE_TAG.fullmatch(word) or world().find(word)}
    words = word_costs(shares, {word for word, share in general.items() if share > LEAST_PART_SHARE}, humps)

    chances: dict[Pair, float] = {}
    for phrase, count in read_counts(source.BIGRAMS_FILENAME).items():
        first, second = phrase.split()
        chances[first, second] = WEB_PAIRS * count / max(web[first], count)
    for pair, count in Counter(filter(lost.isdisjoint, chain.from_iterable(map(pairwise, clauses)))).items():
        chance = (count - PAIR_DISCOUNT) / (counts[pair[0]] + PAIR_SMOOTHING)
        chances[pair] = chances.get(pair, 0) + POST_PAIRS * chance

    last = Counter(clause[-1] for clause in clauses)
    odds = {word: (last[word] + 1) / count * total / len(clauses) for word, count in counts.most_common(ENDINGS)}
    endings = {word: round(-ENDING_WEIGHT * math.log10(ratio), 2) for word, ratio in odds.items() if ratio < 1}
    known_humps = {word: hump for word, hump in humps.items() if word in words}
    return pack_tag_words(words, pair_costs(chances, words), known_humps, endings, spelling_costs(general | foreign))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("pipeline", type=Path, help="a folder with a spaCy pipeline that has vectors below it")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    packed.save(args.output, compile_table(read_posts(args.assets, args.corpus), read_humps(args.pipeline)))


if __name__ == "__main__":
    main()
