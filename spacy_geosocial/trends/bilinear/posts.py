"""The posts that moved the estimates most."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any

import pandas as pd
from spacy.language import Language

from spacy_geosocial.lists import Names
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.bilinear.explanation import Explanation
from spacy_geosocial.trends.records import as_records, batches_of
from spacy_geosocial.trends.regions import region_finder
from spacy_geosocial.trends.terms import sections_for, term_finder

COLUMNS = ["series", "contribution", "period", "author", "id", "words", "text"]


def weightiest_posts(
    explanation: Explanation,
    posts: Iterable[Post] | Iterable[Annotated],
    terms: Names = "unigrams",
    region: str | Callable[[Annotated], str] | None = None,
    most: int = 20,
    nlp: Language | None = None,
) -> pd.DataFrame:
    """For each series, by what each adds to its period's estimate. It takes the arguments that were counted with."""
    authors = _by_series(explanation.authors, ["author", "group"])
    words = _by_series(explanation.words, ["word"])
    counts, find_terms = explanation.counts, term_finder(terms, nlp)
    find_region = region_finder(region) if isinstance(region, str) else region
    sizes = counts.posts()[explanation.periods]
    periods = dict(zip(counts.periods.numbers(sizes.index).tolist(), sizes.items(), strict=True))

    def weights_of(record: Annotated) -> dict[Any, float]:
        voice = record.get("author") or record.get("author_id") or "", find_region(record) if find_region else ""
        return authors.get(voice, {})

    def rows(batch: list[Annotated]) -> Iterator[tuple[Any, ...]]:
        for record, held in zip(batch, find_terms(batch), strict=True):
            period, size = periods.get(counts.periods.number(datetime.fromisoformat(record["time"])), (None, 0))
            weighed = sorted(term for term in held if (term,) in words)
            for series, weight in weights_of(record).items() if weighed and size else ():
                if found := {term: words[term,][series] for term in weighed if series in words[term,]}:
                    about = record.get("author") or record.get("author_id"), record["id"], ", ".join(found)
                    yield series, weight * sum(found.values()) / size, period, *about, record["text"]

    best = pd.DataFrame(columns=COLUMNS)
    records = as_records(posts if authors else [], sections_for(terms, region), nlp)
    heard = (record for record in records if record["time"] and weights_of(record))
    for batch in batches_of(heard):
        if found := list(rows(batch)):
            both = pd.DataFrame([*best.itertuples(index=False), *found], columns=COLUMNS)
            both = both.sort_values("contribution", key=abs, ascending=False, kind="stable")
            best = both.groupby("series").head(most)
    return best.sort_values("series", kind="stable").reset_index(drop=True)


def _by_series(table: pd.DataFrame, names: list[str]) -> dict[tuple[str, ...], dict[Any, float]]:
    weights: dict[tuple[str, ...], dict[Any, float]] = {}
    for series, weight, *key in table[["series", "weight", *names]].itertuples(index=False):
        weights.setdefault(tuple(key), {})[series] = weight
    return weights
