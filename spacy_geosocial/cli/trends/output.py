"""An action's tables, plot and record, which appear together or not at all."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import spacy
from matplotlib.figure import Figure

from spacy_geosocial.cli.job import Job
from spacy_geosocial.cli.paths import record_path
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, sole_writer, whole_file, whole_text_file
from spacy_geosocial.posts.writers.text import csv_cell
from spacy_geosocial.report.masking import masked
from spacy_geosocial.run.provenance import describe_run
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.plots import save_figure

TABLES_VERSION = 1
_PLOT_FORMATS = ("png", "svg", "pdf")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SERIES_FLAGS = "series date_column value_column where split_column weeks decimal series_date_order series_encoding"
_SHARED_FLAGS = (*_SERIES_FLAGS.split(), "timezone", "per", "week_start", "terms", "regions")


class Run:
    """With `needs` and posts to read, it has a `job`. Each of `parts` names a further table, OUTPUT.PART.csv."""

    job: Job

    def __init__(
        self, args: Namespace, settings: dict[str, Any], needs: Collection[str] | None = None, parts: Iterable[str] = ()
    ) -> None:
        if args.output.suffix.lower() != ".csv":
            raise GeosocialError(f"the table is CSV, so {args.output} must end in .csv")
        self.args = args
        self.results: dict[str, Any] = {}  # for the record
        self._stack, self._shown = ExitStack(), list[str]()
        self.enter_context = self._stack.enter_context
        self._tables = {"": args.output} | {part: args.output.with_suffix(f".{part}.csv") for part in parts}
        self._plot = Path(args.plot or args.output.with_suffix(".png"))
        if self._plot.suffix.lower()[1:] not in _PLOT_FORMATS:
            raise GeosocialError(f"the plot {self._plot} must end in .png, .svg or .pdf")
        shared = {name: value for name in _SHARED_FLAGS if (value := getattr(args, name, None))}
        self._settings = {"action": args.action, **shared, **settings}
        self._has_job = needs is not None and bool(getattr(args, "inputs", None))
        if self._has_job:
            self.job = Job(args, self._settings, needs)
        for path in (*self._tables.values(), self._plot, record_path(args)):
            self.check(path)

    def __enter__(self) -> Run:
        self._stack.enter_context(self.job if self._has_job else sole_writer(self.args.output))
        return self

    def __exit__(self, *failure: Any) -> None:
        if failure[0] is not None:
            self._stack.__exit__(*failure)
            return
        with self._stack:
            json.dump(
                self._record(), self.enter_context(whole_text_file(record_path(self.args))), indent=2, default=_plain
            )
        if not self.args.quiet:
            print(*self._shown, sep="\n", end="\n" * bool(self._shown))

    def check(self, path: Path) -> None:
        """That it can be written, and is none of the inputs."""
        given = [value for name, value in vars(self.args).items() if name not in ("output", "rejects")]
        named = [item for value in given for item in (value if isinstance(value, list) else [value])]
        check_output(path, [item for item in named if isinstance(item, Path)])
        if self._has_job:
            self.job.check(path)

    def table(self, frame: pd.DataFrame, part: str = "") -> None:
        """An index is written if it has a name."""
        frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
        file = self.enter_context(whole_text_file(self._tables[part]))
        file.write("\ufeff")  # without the mark, Excel takes the system's code page
        rows = zip(*(_cells(column) for _, column in frame.items()), strict=True)
        header = [csv_cell(str(name)) for name in frame.columns]
        file.writelines(",".join(row) + "\r\n" for row in chain([header], rows))

    def posts_table(self, posts: pd.DataFrame) -> None:
        self.table(posts if self.args.contacts else posts.assign(text=posts["text"].map(masked)), "posts")

    def plot(self, figure: Figure) -> None:
        save_figure(figure, self.enter_context(whole_file(self._plot)), self._plot.suffix.lower()[1:])

    def show(self, lines: Iterable[str]) -> None:
        """Results, on standard output. They wait for the files, so that a closed pipe loses none."""
        self._shown += map(printable, lines)

    def say(self, message: str) -> None:
        if not self.args.quiet:
            print("geosocial:", printable(message), file=sys.stderr)

    def warn(self, message: str) -> None:
        print("geosocial: warning:", printable(message), file=sys.stderr)

    def _record(self) -> dict[str, Any]:
        record = self.job.record() if self._has_job else describe_run(spacy.blank("en"), "trends", self._settings)
        if not self._has_job:
            del record["pipeline"], record["gazetteers"]
        # Through pandas, which writes NaN as null.
        results = json.loads(
            pd.Series([self.results]).to_json(orient="values", date_format="iso", double_precision=15)
        )[0]
        return record | {"tables_version": TABLES_VERSION, "results": results}


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def _cells(column: pd.Series) -> np.ndarray:
    codes, values = column.factorize()  # a long table has few distinct cells; a missing one has the code -1
    return np.array([*map(_cell, values.tolist()), '""'], object)[codes]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(float(f"{value:.12g}"))
    return csv_cell(value if isinstance(value, int | np.number) else label(value))


def _plain(value: Any) -> Any:
    """A path goes without its folders, which tell of its owner."""
    if isinstance(value, Path):
        return value.name
    return value.tolist() if hasattr(value, "tolist") else str(value)
