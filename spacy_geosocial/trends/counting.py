"""One pass over posts, in memory that grows with the counts and not with the posts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import chain, count

import numpy as np
import pandas as pd
from scipy import sparse
from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import Names
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.periods import Periods
from spacy_geosocial.trends.records import as_records, batches_of
from spacy_geosocial.trends.regions import region_finder
from spacy_geosocial.trends.terms import TermFinder, sections_for, term_finder

_LEAST_TO_ADD_UP = 500_000


def count_terms(
    posts: Iterable[Post] | Iterable[Annotated],
    periods: Periods | str = "day",
    terms: Names | Callable[[Annotated], Iterable[str]] = "unigrams",
    region: str | Callable[[Annotated], str] | None = None,
    author: bool = False,
    nlp: Language | None = None,
) -> Counts:
    """Of posts, or of the records that `annotate` gives. Those with no time are left out.

    `terms` are kinds of term and `region` is a level, or each is a function of a record.
    """
    periods = Periods(periods) if isinstance(periods, str) else periods
    find_terms: TermFinder
    if callable(terms):
        find_terms, needs = (lambda batch: list(map(set, map(terms, batch)))), ["places"] * isinstance(region, str)
    else:
        find_terms, needs = term_finder(terms, nlp), sections_for(terms, region)
    find_region = region_finder(region) if isinstance(region, str) else region
    tally, undated = _Tally(), 0
    for batch in batches_of(as_records(posts, needs, nlp)):
        dated = [record for record in batch if record["time"]]
        undated += len(batch) - len(dated)
        keys = [
            (
                periods.number(datetime.fromisoformat(record["time"])),
                find_region(record) if find_region else "",
                (record.get("author") or record.get("author_id") or "") if author else "",
            )
            for record in dated
        ]
        tally.add(keys, find_terms(dated))
    if not tally.rows:
        raise GeosocialError("no post has a time: name its column with --time-column" if undated else "no post is left")
    return tally.counts(periods, undated)


class _Tally:
    """Each post's terms wait as pairs of numbers, and are added up when they outgrow the sums so far."""

    def __init__(self) -> None:
        self.rows = defaultdict[tuple[int, str, str], int](count().__next__)
        self._terms = defaultdict[str, int](count(1).__next__)  # column 0 counts the posts
        self._sums = sparse.csr_array((0, 0), dtype=np.int32)
        self._waiting_rows: list[np.ndarray] = []
        self._waiting_terms: list[np.ndarray] = []
        self._waiting = 0

    def add(self, keys: list[tuple[int, str, str]], terms: list[set[str]]) -> None:
        rows = np.fromiter(map(self.rows.__getitem__, keys), np.int32)
        columns = np.fromiter(map(self._terms.__getitem__, chain.from_iterable(terms)), np.int32)
        self._waiting_rows += rows, np.repeat(rows, np.fromiter(map(len, terms), np.int32))
        self._waiting_terms += np.zeros_like(rows), columns
        self._waiting += len(rows) + len(columns)
        if self._waiting > max(_LEAST_TO_ADD_UP, self._sums.nnz):
            self._add_up()

    def _add_up(self) -> None:
        if not self._waiting:
            return
        shape = len(self.rows), 1 + len(self._terms)
        places = np.concatenate(self._waiting_rows), np.concatenate(self._waiting_terms)
        self._sums.resize(shape)
        self._sums += sparse.csr_array((np.ones(self._waiting, np.int32), places), shape=shape)
        self._waiting_rows, self._waiting_terms, self._waiting = [], [], 0

    def counts(self, periods: Periods, undated: int) -> Counts:
        """Everything is sorted, so that the order of the posts leaves no trace."""
        self._add_up()
        numbers, regions, authors = (pd.Series(column) for column in zip(*self.rows, strict=True))
        region_codes, region_names = regions.factorize(sort=True)
        author_codes, author_names = authors.factorize(sort=True)
        posts = self._sums[:, [0]].toarray()[:, 0]
        rows = pd.DataFrame(
            {"period": numbers - numbers.min(), "region": region_codes, "author": author_codes, "posts": posts}
        ).sort_values(["period", "region", "author"])
        terms = sorted(self._terms)
        matrix = self._sums[rows.index.to_numpy()][:, np.fromiter(map(self._terms.__getitem__, terms), np.int32)]
        matrix.sort_indices()
        index = periods.span(numbers.min(), numbers.max())
        names = terms, list(region_names), list(author_names)
        return Counts(periods, index, *names, rows.reset_index(drop=True), matrix, undated)
