"""How many posts hold each term, by period, region and author."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.periods import Periods

MOST_DENSE_CELLS = 200_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """`matrix` has a column for each term, and a row for each of `rows`.

    These have the number of `posts` of one `period`, `region` and `author`, as positions in `index` and the lists.
    """

    periods: Periods
    index: pd.DatetimeIndex  # the start of every period, from the first post's to the last's
    terms: list[str]
    regions: list[str]
    authors: list[str]
    rows: pd.DataFrame
    matrix: sparse.csr_array
    undated: int = 0  # the posts that were left out for having no time

    def __str__(self) -> str:
        posts = self.rows["posts"].sum()
        return f"{posts:,} posts, {len(self.index):,} {self.periods.unit}s, {len(self.terms):,} terms"

    def __repr__(self) -> str:
        return f"<Counts of {self}>"

    def posts(self) -> pd.Series:
        """In each period."""
        totals = np.bincount(self.rows["period"], self.rows["posts"], len(self.index))
        return pd.Series(totals.astype(np.int64), self.index, name="posts")

    def by_period(self) -> sparse.csr_array:
        size = len(self.rows)
        entries = np.ones(size, self.matrix.dtype), (self.rows["period"].to_numpy(), np.arange(size))
        return sparse.csr_array(entries, shape=(len(self.index), size)) @ self.matrix

    def totals(self) -> np.ndarray:
        """For each term."""
        return self.matrix.sum(axis=0)

    def commonest(self, most: int | None = None, least: int = 1) -> list[str]:
        totals = self.totals()
        return [self.terms[term] for term in np.argsort(-totals, kind="stable")[:most] if totals[term] >= least]

    def frame(self, terms: Iterable[str] | None = None) -> pd.DataFrame:
        """The posts that hold each term. A period with no posts has NaN, since nothing is known of it."""
        counts = self if terms is None else self.only(terms)
        counts._check_dense(len(self.index))
        cells = counts.by_period().toarray().astype(float)
        cells[self.posts().to_numpy() == 0] = np.nan
        return pd.DataFrame(cells, self.index, counts.terms)

    def shares(self, terms: Iterable[str] | None = None) -> pd.DataFrame:
        """Each term's score: the share of the period's posts that hold it."""
        return self.frame(terms).div(self.posts(), axis=0)

    def table(self, zeros: bool = False) -> pd.DataFrame:
        """A row for each term that the posts of a period, region and author hold; with `zeros`, for every term."""
        if zeros:
            self._check_dense(len(self.rows))
            holding = self.matrix.toarray().ravel()
            at, terms = np.divmod(np.arange(len(holding)), len(self.terms))
        else:
            entries = self.matrix.sorted_indices().tocoo()
            at, terms, holding = entries.row, entries.col, entries.data
        period, region, author, posts = (self.rows[name].to_numpy()[at] for name in self.rows)
        columns = {
            "region": pd.Categorical.from_codes(region, self.regions),
            "author": pd.Categorical.from_codes(author, self.authors),
            "term": pd.Categorical.from_codes(terms, self.terms),
        }
        return pd.DataFrame(
            columns | {"holding": holding, "posts": posts, "share": holding / posts}, self.index[period]
        )

    def _check_dense(self, rows: int) -> None:
        if rows * len(self.terms) > MOST_DENSE_CELLS:
            raise GeosocialError(f"{len(self.terms):,} terms are too many for a table of these periods: name fewer")

    def only(self, terms: Iterable[str] | None = None, region: str | None = None) -> Counts:
        """With these terms, in their order, or with the posts of one region. A term that no post has counts 0."""
        counts = self
        if region is not None:
            if region not in self.regions:
                raise GeosocialError(f"no post is of the region {region!r}")
            kept = np.flatnonzero(self.rows["region"] == self.regions.index(region))
            counts = replace(counts, rows=self.rows.iloc[kept].reset_index(drop=True), matrix=self.matrix[kept])
        if terms is not None:
            wanted = list(dict.fromkeys([terms] if isinstance(terms, str) else terms))
            columns = self._columns.get_indexer(wanted)
            found = np.flatnonzero(columns >= 0)
            entries = np.ones(len(found), self.matrix.dtype), (columns[found], found)
            choice = sparse.csr_array(entries, shape=(len(self.terms), len(wanted)))
            counts = replace(counts, terms=wanted, matrix=counts.matrix @ choice)
        return counts

    @cached_property
    def _columns(self) -> pd.Index:
        return pd.Index(self.terms, dtype=object)
