"""Counts by author as the input of a bilinear model."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.bilinear.design import FEWEST_PERIODS
from spacy_geosocial.trends.counts import Counts


class Voices(NamedTuple):
    X: sparse.csr_array  # a row for each period of the counts, in which the words of one author follow the last one's
    authors: pd.DataFrame  # author, group and posts
    words: pd.DataFrame  # word and posts


def voices_of(counts: Counts) -> Voices:
    """A cell is the share of the period's posts that are by the author and hold the word.

    The groups are the regions of the counts. Whoever posts in two is an author in each, so that no later post moves
    the earlier ones to another group.
    """
    if not (terms := counts.commonest(least=FEWEST_PERIODS)):
        raise GeosocialError(f"no term is in {FEWEST_PERIODS} posts or more")
    counts, rows = counts.only(sorted(terms)), counts.rows
    voices = rows.groupby(["author", "region"])
    entries, period = counts.matrix.tocoo(), rows["period"].to_numpy()
    columns = voices.ngroup().to_numpy(np.int64)[entries.row] * len(terms) + entries.col
    shares = entries.data / counts.posts().to_numpy()[period[entries.row]]
    X = sparse.csr_array((shares, (period[entries.row], columns)), (len(counts.index), voices.ngroups * len(terms)))
    found = voices["posts"].sum().reset_index()
    names = {"author": pd.Index(counts.authors)[found["author"]], "group": pd.Index(counts.regions)[found["region"]]}
    words = pd.DataFrame({"word": counts.terms, "posts": counts.totals()})
    return Voices(X, pd.DataFrame(names).assign(posts=found["posts"]), words)


def groups_named_by(outputs: Iterable[object], groups: list[str]) -> list[str]:
    """The group of each series, whose name is as "Texas" or "Texas: Democrats" is to "Texas, United States"."""
    found = []
    for output in map(str, outputs):
        wanted = {output.strip().casefold(), output.partition(":")[0].strip().casefold()}
        whole = [group for group in groups if group and group.casefold() in wanted]
        matches = whole or [group for group in groups if group and group.partition(",")[0].casefold() in wanted]
        if len(matches) != 1:
            among = "; ".join((matches or list(filter(None, groups)))[:8])
            cause = "several groups" if matches else "no group"
            raise GeosocialError(f"the series {output!r} is named after {cause}: name it after one, such as {among}")
        found += matches
    return found
