"""The error that each nowcasting method removes, and the CPU time of counting and of a nowcast.

python benchmarks/nowcast.py DATA [accuracy | speed]

DATA holds the folders flu-argo, flu-tweet-counts and health-news-tweets.
"""

import argparse
import gzip
import resource
import time
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import snowballstemmer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LassoCV
from sklearn.preprocessing import scale

from spacy_geosocial.posts import Post
from spacy_geosocial.trends import Nowcaster, Periods, SeriesOptions, count_terms, nowcast, read_series, reference_terms
from spacy_geosocial.trends.nowcasting.nowcaster import METHODS
from spacy_geosocial.trends.rolling import scores

ABOUT_FLU = """Influenza, or the flu, brings fever, cough, a sore throat and aching muscles. Flu season peaks in winter;
a vaccine or flu shot protects. Children and the sick go to hospital with pneumonia. The CDC tracks each epidemic."""


def table(path, **options):
    return read_series(path, SeriesOptions(**options), several=True).values


def searches_and_rates(data):
    rates = table(data / "flu-argo/ILINet.csv", value_columns=["% WEIGHTED ILI"]).iloc[:, 0]
    return table(data / "flu-argo/GTdata.csv"), rates


def news(data):
    for path in sorted(data.glob("health-news-tweets/*.gz")):
        with gzip.open(path, "rt", encoding="utf-8", errors="replace") as lines:
            for number, created, text in (line.split("|", 2) for line in lines if line.count("|") > 1):
                yield Post(number, text, datetime.strptime(created, "%a %b %d %H:%M:%S %z %Y"))


def compare(name, pairs, since, candidates=None):
    """With several pairs of terms and a series, the mean of their figures."""

    def scored(terms, series, method, candidates=candidates):
        return scores(Nowcaster(terms, series, method, candidates).evaluate()[since:])

    found = {method: sum(scored(*pair, method) for pair in pairs) / len(pairs) for method in METHODS}
    alone = np.mean([scored(terms * 0, series, "blend", None)["error_removed"]["model"] for terms, series in pairs])
    removed = "  ".join(f"{method} {figures['error_removed']['model']:.1f}" for method, figures in found.items())
    held = "/".join(f"{figures['coverage']['model']:.0f}" for figures in found.values())
    weeks, mean = found["blend"]["periods"]["model"], found["blend"]["error_removed"]["mean"]
    print(
        f"{name} ({weeks:.0f} weeks)\n  {removed}  no terms {alone:.1f}  mean {mean:.1f}  coverage {held}", flush=True
    )


def accuracy(data):
    searches, rates = searches_and_rates(data)
    compare("search terms, 2006-10", [(searches[:"2010-09-20"], rates)], "2006-10")
    tweets = table(data / "flu-tweet-counts/USA-tweets.csv", weeks="mmwr")
    flu = table(data / "flu-tweet-counts/USA-flu.csv")
    compare("flu-tweet-counts, the nation", [(tweets, flu["USA.%ILI"])], "2013")
    compare("its ten regions", [(tweets[[name, "USA"]], flu[f"{name}.%ILI"]) for name in tweets.columns[:-1]], "2013")
    counts = count_terms(news(data), Periods("week", week_start=6))
    shares = counts.shares(reference_terms(ABOUT_FLU) | set(counts.commonest(1000)))
    compare("health news, 1,000 words", [(shares, rates)], "2012-06")
    compare("with a reference text", [(shares, rates)], "2012-06", reference_terms(ABOUT_FLU))


def seconds(work, runs=1):
    start = time.process_time()
    for _ in range(runs):
        work()
    return (time.process_time() - start) / runs


def by_vectorizer(posts):
    """The same counts as they are usually made, with each word stemmed once."""
    stems, stemmer = {}, snowballstemmer.stemmer("english")
    words = CountVectorizer(stop_words="english").build_analyzer()

    def terms(text):
        return [stems.get(word) or stems.setdefault(word, stemmer.stemWord(word)) for word in words(text)]

    matrix = CountVectorizer(analyzer=terms, binary=True).fit_transform(post.text for post in posts)
    weeks = pd.get_dummies([post.time.toordinal() // 7 for post in posts], sparse=True, dtype=int)
    return weeks.sparse.to_coo().T @ matrix


def argo(terms, rates):
    """A LASSO on log terms and 52 lags of the logit rate, over two years (Yang, Santillana and Kou, 2015)."""
    logits = np.log(rates / (100 - rates)).to_numpy()
    lags = np.lib.stride_tricks.sliding_window_view(logits, 52)[-105:]
    features = scale(np.hstack([lags, np.log(terms.to_numpy()[-105:] + 0.5)]))
    return LassoCV(alphas=30, eps=1e-2, tol=1e-3).fit(features[:-1], logits[-104:]).predict(features[-1:])


def speed(data):
    posts = list(news(data))
    count_terms([Post("1", "#warmup", posts[0].time)])

    for part in (posts[::10], posts):
        forget_words()
        ours, peer = seconds(lambda part=part: count_terms(part, "week")), seconds(lambda p=part: by_vectorizer(p))
        print(f"counting {len(part):>7,} posts: {ours:.2f} s; CountVectorizer {peer:.2f} s", flush=True)
    # With no new words, a fixed cost cannot flatter the ratio.
    for times in (1, 10):
        taken = seconds(
            lambda times=times: count_terms((post for _ in range(times) for post in posts), "week"), 10 // times
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"counting {times * len(posts):>7,} posts of known words: {taken:.2f} s; peak memory {peak:.0f} MB")
    terms, rates = searches_and_rates(data)
    terms, rates = terms[:"2010-09-20"], rates["2004":"2010-09-13"]
    ours, peer = seconds(lambda: nowcast(terms, rates), 20), seconds(lambda: argo(terms, rates), 20)
    print(f"one nowcast: {1000 * ours:.0f} ms; ARGO {1000 * peer:.0f} ms")
    nowcaster = Nowcaster(terms, rates)
    print(f"an evaluation: {1000 * seconds(nowcaster.evaluate) / len(nowcaster.evaluate()):.1f} ms a week")


def forget_words():
    from spacy_geosocial.trends import words

    for memo in (words._words, words._stems, words._telling_stems):
        memo.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=("accuracy", "speed"))
    args = parser.parse_args()
    for part in (speed, accuracy):
        if args.part in (None, part.__name__):
            part(args.data)
