"""Agreement of the mood terms with tweeteval-emotion, and the speed of scoring.

python benchmarks/mood.py DATA [--split val]

DATA holds the folders tweeteval-emotion, wordnet-affect and stocknet-tweets.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends.moods import MoodFinder, mood, read_mood_lists

# The set has no fear, and we have no optimism.
LABELS = {"0": "anger", "1": "joy", "3": "sadness"}
MOODS = list(LABELS.values())


def labelled(folder, split):
    texts, labels = ((folder / f"{split}_{part}.txt").read_text("utf-8").split("\n") for part in ("text", "labels"))
    pairs = zip(texts, labels, strict=True)
    return [(text.replace("\\n", "\n"), LABELS[label]) for text, label in pairs if label in LABELS]


def leading_mood(finder, text):
    """The one with the most terms; a tie, or no term, is no answer."""
    counts = Counter({name: len(terms) for name, terms in finder(text).items() if name in MOODS}).most_common(2)
    return counts[0][0] if counts and (len(counts) == 1 or counts[0][1] > counts[1][1]) else "none"


def agreement(name, finder, posts):
    gold, given = [label for _, label in posts], [leading_mood(finder, text) for text, _ in posts]
    answered = [pair for pair in zip(gold, given, strict=True) if pair[1] != "none"]
    right = sum(label == answer for label, answer in answered) / len(answered)
    kappa = cohen_kappa_score(*zip(*answered, strict=True))
    precision, recall, f1, _ = precision_recall_fscore_support(gold, given, labels=MOODS, average=None)
    each = "  ".join(f"{m} {100 * p:.0f}/{100 * r:.0f}" for m, p, r in zip(MOODS, precision, recall, strict=True))
    figures = (
        f"answers {len(answered) / len(posts):.1%}  agrees {right:.1%}  kappa {kappa:.2f}  F1 {100 * f1.mean():.1f}"
    )
    print(f"{name:<32}{figures}  precision/recall: {each}")


def speed(path):
    posts = list(read_posts(path))
    for size in (len(posts) // 10, len(posts)):
        start = time.process_time()
        mood(posts[:size])
        seconds = time.process_time() - start
        print(f"{size:,} posts: {seconds:.2f} s of CPU, {size / seconds:,.0f} a second")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test", choices=("train", "val", "test"))
    args = parser.parse_args()
    posts = labelled(args.data / "tweeteval-emotion", args.split)
    commonest, count = Counter(label for _, label in posts).most_common(1)[0]
    print(f"{len(posts):,} posts; always answering {commonest} agrees with {count / len(posts):.1%}")
    for name, lists in (("bundled", None), ("WordNet-Affect", read_mood_lists(args.data / "wordnet-affect"))):
        agreement(name, MoodFinder(lists), posts)
        agreement(f"{name}, no negation", MoodFinder(lists, negation=False), posts)
    speed(args.data / "stocknet-tweets" / "tweets.csv.gz")


if __name__ == "__main__":
    main()
