"""One pass of a command over its input."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from tqdm import tqdm

from spacy_geosocial import run
from spacy_geosocial.files import check_output, whole_text_file
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts import Post, PostFile, ReadOptions
from spacy_geosocial.posts.records import Reject
from spacy_geosocial.posts.writers import Annotated, to_json
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.run.provenance import describe_run

_WARNINGS = {
    "unreadable_times": "{} posts have a time that could not be read, and are kept with none",
    "unreadable_geotags": "{} posts have a geotag that is no latitude and longitude, and are kept with none",
    "rounded_ids": "{} ids look like 1.23E+17: a spreadsheet has rounded them, so they no longer tell posts apart",
}


class Job(ExitStack):
    """One pass over the input. Its files appear when the `with` block succeeds, and not before."""

    def __init__(self, args: Namespace, settings: dict[str, Any], unused: list[str]) -> None:
        super().__init__()
        self._args = args
        self._rejects_path = self.beside_output("rejects.jsonl")
        for path in (args.output, self._rejects_path):
            check_output(path, [args.input, *args.gazetteer])
        options = ReadOptions(**{option.name: getattr(args, option.name, False) for option in fields(ReadOptions)})
        self.posts = PostFile(args.input, options, self._reject)
        self._nlp = load_pipeline(args.model, args.gazetteer)
        # Only at the end of the pipeline, where no component of the user's can depend on them.
        while self._nlp.pipe_names[-1] in unused:
            self._nlp.disable_pipe(self._nlp.pipe_names[-1])
        self.atlas = atlas_of(self._nlp)
        self._earlier_gazetteers = set[str]()
        area = self._set_area(options)
        # The input's name alone: a report is passed on, and a path tells of its maker.
        self.description = describe_run(
            self._nlp, args.command, {"input": args.input.name, **asdict(options), **area, **settings}
        )
        self._mentions = Counter[bool]()
        self.push(self._finish)

    def _set_area(self, options: ReadOptions) -> dict[str, Any]:
        """The one that was given, else the pipeline's own, else what the first posts show."""
        resolver = resolver_of(self._nlp)
        assert resolver is not None
        learns = self._args.area is None and resolver.area is None and self._args.input.is_file()
        if learns:
            # A reader of its own, since the bad records are reported by the pass that counts them.
            resolver.area = run.learn_area(self._nlp, PostFile(self._args.input, options, lambda _: None))
        elif self._args.area is not None:
            resolver.area = self._args.area
        if resolver.area and not self._args.quiet:
            area = _quoted(resolver.area)
            said = (
                f"the posts centre on --area {area}; --area {WORLD} turns that off" if learns else f"the area is {area}"
            )
            print("geosocial:", said, file=sys.stderr)
        elif learns and not self._args.quiet:
            print("geosocial: the posts have no clear centre, so no area is used", file=sys.stderr)
        return {"area": resolver.area or WORLD, "area_learned": learns}

    def beside_output(self, ending: str) -> Path:
        return self._args.output.parent / f"{self._args.output.name}.{ending}"

    def open(self, path: Path) -> TextIO:
        check_output(path, [self._args.input, *self._args.gazetteer])
        return self.enter_context(whole_text_file(path))

    def records(self) -> Iterator[Annotated]:
        size = self._args.input.stat().st_size if self._args.input.is_file() else None
        # The delay keeps a bar from standing above an error that is found at once.
        with tqdm(total=size, unit="B", unit_scale=True, delay=1, leave=False, disable=self._args.quiet or None) as bar:
            for number, record in enumerate(run.annotate(self._nlp, map(self._note, self.posts)), 1):
                self._mentions.update(bool(mention["place"]) for mention in record["analysis"]["places"])
                if number % 1000 == 0:
                    bar.set_description_str(f"{number:,} posts", refresh=False)
                    bar.update(self.posts.bytes_read - bar.n)
                yield record

    def _note(self, post: Post) -> Post:
        if isinstance(names := post.analysis.get("gazetteers"), list):
            self._earlier_gazetteers.update(map(str, names))
        return post

    @cached_property
    def _rejects(self) -> TextIO:
        return self.open(self._rejects_path)

    def _reject(self, reject: Reject) -> None:
        self._rejects.write(to_json(reject._asdict()) + "\n")

    def _finish(self, failure: type[BaseException] | None, *_: Any) -> None:
        if failure:
            return
        counts = self.posts.counts
        for name, warning in _WARNINGS.items():
            if counts[name]:
                print("geosocial: warning:", warning.format(f"{counts[name]:,}"), file=sys.stderr)
        if lacking := self._earlier_gazetteers.difference(self.atlas.region_names):
            said = f"the input was annotated with {', '.join(map(repr, sorted(lacking)))}"
            print("geosocial: warning:", said, "- give it as --gazetteer to keep its streets", file=sys.stderr)
        if counts["rejected"]:
            print(
                f"geosocial: warning: {counts['rejected']:,} bad records are in {self._rejects_path}", file=sys.stderr
            )
        else:
            self._rejects_path.unlink(missing_ok=True)  # an earlier run's would pass for this one's
        if not self._args.quiet:
            found = f"{self._mentions.total():,} mentions of places, {self._mentions[True]:,} of them located"
            read = f"{counts['posts']:,} posts from the column {self.posts.columns.text!r}"
            print(f"{self._args.output}: {read}, {found}", file=sys.stderr)


def _quoted(area: str) -> str:
    """Double quotes are the ones that every shell takes."""
    return area if area[-1].isdigit() else f'"{area}"'
