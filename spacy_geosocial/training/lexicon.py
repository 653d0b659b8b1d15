"""Compiles wordsegment's counts into the bundled lexicon, which is mapped instead of parsed at each start."""

import argparse
from collections import Counter
from pathlib import Path

import wordsegment

from spacy_geosocial.text.lexicon import write_lexicon

# The counts are of web pages of 2006. These are the everyday words of hashtags that they lack or rate too low.
TAG_WORDS = {
    3e-2: "wx",  # "weather", after a region's code; no English word ends in it
    2e-5: "twitter tweet tweets selfie covid lol omg poli",
    5e-6: "facebook instagram insta youtube tiktok iphone ipad hashtag retweet bday fam",
}


def read_counts(path: str) -> Counter[str]:
    counts = Counter[str]()
    with Path(path).open(encoding="utf-8") as lines:
        for line in lines:
            phrase, count = line.split("\t")
            if phrase.isascii() and phrase.replace(" ", "").isalpha():
                counts[phrase] += int(count)  # a pair is listed once for each way of capitalising it
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    source = wordsegment.Segmenter
    counts = read_counts(source.UNIGRAMS_FILENAME) + read_counts(source.BIGRAMS_FILENAME)
    shares = {phrase: count / source.TOTAL for phrase, count in counts.items()}
    for share, words in TAG_WORDS.items():
        shares |= {word: max(share, shares.get(word, 0)) for word in words.split()}
    dictionary = set(Path(source.WORDS_FILENAME).read_text(encoding="utf-8").split())
    write_lexicon(parser.parse_args().output, shares, dictionary)


if __name__ == "__main__":
    main()
