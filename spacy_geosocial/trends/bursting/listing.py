"""Bursts as tables, of posts or of counts."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import Names
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.bursting.scan import Burst, Criteria, Scan, joined
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.forecasting.fitted import checked_counts
from spacy_geosocial.trends.forecasting.grid import Grid, steps_of
from spacy_geosocial.trends.forecasting.model import check_length
from spacy_geosocial.trends.periods import Periods
from spacy_geosocial.trends.records import as_records, batches_of
from spacy_geosocial.trends.terms import sections_for, term_finder

COLUMNS = ["term", "start", "end", "posts", "expected", "ratio", "chance"]
POST_COLUMNS = ["burst", "term", "time", "id", "author", "link", "text"]
Progress = Callable[[list[range]], Iterable[range]]


class Bursts(NamedTuple):
    table: pd.DataFrame  # a row for each, numbered from 1 for the strongest; `end` is the start of its last period
    periods: pd.DataFrame  # of each burst: the `actual` and the `expected` posts
    posts: pd.DataFrame  # behind each burst, in order of time
    counts: pd.DataFrame  # the whole series of the terms that burst
    watched: pd.Index  # the periods that had enough history
    undated: int = 0  # the posts that were left out for having no time


def bursts(
    source: Any,
    periods: Periods | str = "hour",
    terms: Names = "hashtags,places,classes",
    *,
    last: int | None = None,
    false_alarms: float = Criteria.false_alarms,
    least: int = Criteria.least,
    ratio: float = Criteria.ratio,
    nlp: Language | None = None,
    progress: Progress = iter,
) -> Bursts:
    """In posts or annotated records, or in a series or a frame of counts. With `last`, only in so many last periods.

    `false_alarms` is how many chance may raise in a day of hours, a week of days or a longer period, over all series.
    """
    criteria = Criteria(false_alarms, least, ratio)
    if last is not None and last < 1:
        raise GeosocialError(f"the last periods to watch are 1 or more, not {last}")
    if isinstance(source, pd.Series | pd.DataFrame):
        return _in_counts(source.to_frame() if isinstance(source, pd.Series) else source, criteria, last, progress)
    # Which posts matter is known only at the end, and a stream cannot be read again.
    with TemporaryFile("w+", encoding="utf-8") as spool:
        counts = count_terms(_with_terms(source, terms, nlp, spool), periods, lambda record: record["terms"])
        check_length(len(counts.index))
        matrix = counts.by_period()
        scan = Scan(matrix, steps_of(counts.index), counts.posts().to_numpy(), criteria)
        found = _listed(scan, matrix, counts.index, counts.terms, last, progress)
        spool.seek(0)
        posts = _posts_behind(found.periods, counts.periods, spool)
    authors = posts.groupby("burst")["author"].nunique().replace(0, np.nan).reindex(found.table.index)
    return found._replace(
        table=found.table.assign(authors=authors.astype("Int64")), posts=posts, undated=counts.undated
    )


def _in_counts(frame: pd.DataFrame, criteria: Criteria, last: int | None, progress: Progress) -> Bursts:
    check_length(len(frame) if len(frame.columns) else 0)
    columns = [checked_counts(column) for _, column in frame.items()]
    table = pd.DataFrame(np.column_stack(columns), columns[0].index)
    if (table % 1 > 0).any(axis=None):
        raise GeosocialError("bursts are found in counts, and the series has fractions")
    grid = Grid(table.index)
    table = grid.by_step(table).round()
    span = np.arange(table.index[-1] + 1)
    matrix = sparse.csr_array(table.reindex(span).to_numpy())
    scan = Scan(matrix, grid.steps(span), None, criteria)
    return _listed(scan, matrix, grid.index(span), list(frame.columns), last, progress)


def _listed(
    scan: Scan, matrix: sparse.csr_array, index: pd.Index, names: list[str], last: int | None, progress: Progress
) -> Bursts:
    if not (rounds := scan.rounds(last)):
        raise GeosocialError(
            f"the history is too short to find bursts: it needs {scan.least_history} periods, half of them with posts, "
            f"before the last {scan.round}"
        )
    earliest = len(index) - (last or len(index))
    found = joined([burst for watched in progress(rounds) for burst in scan.bursts(watched)])
    found = [burst for burst in found if burst.stop > earliest]
    numbers = pd.RangeIndex(1, len(found) + 1, name="burst")
    table = pd.DataFrame([_row(burst, index, names) for burst in found], numbers, COLUMNS)
    cells = [
        (number, names[burst.series], *cell)
        for number, burst in zip(numbers, found, strict=True)
        for cell in zip(index[burst.start : burst.stop], burst.counts, burst.expected, strict=True)
    ]
    columns = list(dict.fromkeys(burst.series for burst in found))
    counts = pd.DataFrame(matrix[:, columns].toarray(), index, [names[column] for column in columns], np.float32)
    counts[~scan.known(0, len(index))] = np.nan
    watched = np.concatenate(rounds)
    return Bursts(
        table,
        pd.DataFrame(cells, columns=["burst", "term", "period", "actual", "expected"]),
        pd.DataFrame(columns=POST_COLUMNS),
        counts,
        index[watched[watched >= earliest]],
    )


def _row(burst: Burst, index: pd.Index, names: list[str]) -> tuple[Any, ...]:
    posts, expected = int(burst.counts.sum()), burst.expected.sum()
    figures = (float(f"{figure:.4g}") for figure in (expected, posts / expected, burst.chance))
    return names[burst.series], index[burst.start], index[burst.stop - 1], posts, *figures


def _with_terms(posts: Iterable[Any], kinds: Names, nlp: Language | None, spool: IO[str]) -> Iterator[Annotated]:
    find_terms, records = term_finder(kinds, nlp), as_records(posts, sections_for(kinds), nlp)
    for batch in batches_of(records):
        for record, terms in zip(batch, find_terms(batch), strict=True):
            if terms and record["time"]:
                author = record.get("author") or record.get("author_id")
                facts = [record["time"], record["id"], author, record.get("link"), record["text"]]
                print(json.dumps([list(terms), *facts]), file=spool)
            yield {"time": record["time"], "terms": terms}


def _posts_behind(cells: pd.DataFrame, periods: Periods, spool: IO[str]) -> pd.DataFrame:
    bursting: dict[int, dict[str, int]] = defaultdict(dict)
    numbers = periods.numbers(pd.DatetimeIndex(cells["period"]))
    for period, term, burst in zip(numbers, cells["term"], cells["burst"], strict=True):
        bursting[period][term] = burst
    rows = []
    for terms, stated, *facts in map(json.loads, spool if bursting else ()):
        time = datetime.fromisoformat(stated)
        now = bursting.get(periods.number(time), {})
        rows += [(now[term], term, time, *facts) for term in terms if term in now]
    posts = pd.DataFrame(rows, columns=POST_COLUMNS)
    posts["time"] = pd.to_datetime(posts["time"], utc=True).dt.tz_convert(periods.zone)
    return posts.sort_values(["burst", "time", "id"], ignore_index=True)
