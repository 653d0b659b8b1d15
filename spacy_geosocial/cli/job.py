"""One pass of a command over its input."""

import signal
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict, fields, replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, TextIO

from tqdm import tqdm

from spacy_geosocial.cli.choices import chosen_filters, chosen_work
from spacy_geosocial.cli.counts import tell_counts
from spacy_geosocial.cli.paths import check_rejects, files_to_read, input_names, other_inputs, record_path, rejects_path
from spacy_geosocial.cli.rejects import Rejects
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, sole_writer, whole_text_file
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts import Post, ReadOptions
from spacy_geosocial.posts.earlier import marks_of
from spacy_geosocial.posts.inputs import STANDARD_INPUT
from spacy_geosocial.posts.reader import Posts
from spacy_geosocial.posts.writers import Annotated, Writer
from spacy_geosocial.run import learn_area
from spacy_geosocial.run.backends import check_backend, outcomes
from spacy_geosocial.run.batches import fixed_batches, live_batches
from spacy_geosocial.run.components import unmade
from spacy_geosocial.run.earlier import damage
from spacy_geosocial.run.provenance import describe_run
from spacy_geosocial.run.work import Outcome

IDLE_SECONDS = 1


class Job(ExitStack):
    """One pass over the input. Its files appear when the `with` block succeeds, and not before.

    With `needs`, only what those sections take is run, and only on the posts that lack them.
    """

    def __init__(
        self,
        args: Namespace,
        settings: dict[str, Any],
        needs: Collection[str] | None = None,
        writer: Writer | None = None,
    ) -> None:
        super().__init__()
        self._args, self._settings = args, settings
        check_backend(args.workers, args.scheduler)
        self._options = ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
        self._inputs = files_to_read(args)
        self.name = "standard input" if args.inputs[0] == STANDARD_INPUT else Path(input_names(args)[0]).stem
        self._brought: list[str] = []  # the sections that are taken from the input, and so must be sound there
        self.posts = Posts(self._inputs, self._options, lambda reject: self._rejects.add(reject), self._damage)
        self.is_live = not self.posts.rereadable
        self.is_stream = not all(file.is_regular or file.left_out for file in self._inputs)
        self.record_path = record_path(args)
        self._rejects = Rejects(rejects_path(args), self.is_live)
        for path in filter(None, (args.output, self._rejects.path)):
            self.check(path)
        check_rejects(args)
        self._work = chosen_work(args, needs, writer, self._input_has)
        self._brought = unmade(self._work.nlp)
        self.atlas, self.corrections = atlas_of(self._work.nlp), self._work.corrections
        self.counts = Counter[str]()  # the reader's, and those of `_outcome_counts`
        self._outcome_counts = Counter[str]()
        self._earlier_area: str | None = None
        self._stop = Event()

    def __enter__(self) -> Job:
        self.push(self._tell_counts)
        with ExitStack() as opened:
            if self._args.output:
                opened.enter_context(sole_writer(self._args.output))
            opened.enter_context(self._rejects)
            self.push(opened.pop_all())
        return self

    def _input_has(self, section: str) -> bool:
        """A stream cannot be looked at first, and each post is checked anyway."""
        return self.is_stream or section in next(self.preview()).analysis

    def _damage(self, post: Post) -> str | None:
        return damage(post, self._brought)

    def preview(self) -> Iterator[Post]:
        """The posts that are there now, from a reader of their own, since the pass itself reports the bad records."""
        return iter(Posts(self._inputs, replace(self._options, follow=False), lambda _: None, self._damage))

    def resume(self, area: str | None, counts: dict[str, int]) -> None:
        self._earlier_area = area
        self._outcome_counts.update(counts)

    @cached_property
    def area(self) -> dict[str, Any]:
        """The one that was given, else the pipeline's own, else what the first posts show. Workers get it from here."""
        resolver = resolver_of(self._work.nlp)
        if resolver is None:
            return {"area": WORLD, "area_learned": False}
        is_open = self._args.area is None and resolver.area is None
        learns = is_open and not self.is_stream
        if learns:
            resolver.area = self._earlier_area or learn_area(self._work.nlp, self._posts_so_far())
        if resolver.area and learns:
            self.say(f"the posts centre on --area {_quoted(resolver.area)}; --area {WORLD} turns that off")
        elif resolver.area:
            self.say(f"the area is {_quoted(resolver.area)}")
        elif learns:
            self.say("the posts have no clear centre, so no area is used")
        elif is_open:
            self.say("no area is learned from a stream; --area decides among namesakes")
        return {"area": resolver.area or WORLD, "area_learned": learns}

    def _posts_so_far(self) -> Iterator[Post]:
        try:
            yield from self.preview()
        except GeosocialError:
            if not self._options.follow:  # a file that is followed may hold no post yet
                raise

    @cached_property
    def description(self) -> dict[str, Any]:
        settings = {"input": ", ".join(input_names(self._args)), **asdict(self._options), **self.area}
        if filters := chosen_filters(self._args):
            settings["filters"] = filters
        if self.corrections:
            settings["corrections"] = self._args.corrections.name
        return describe_run(self._work.nlp, self._args.command, settings | self._settings)

    def record(self) -> dict[str, Any]:
        """What goes in the file at `record_path`."""
        made_from = marks_of(self.posts.files, self._args.output.resolve().parent)
        counts = dict(sorted((+self.counts).items()))
        return self.description | {"files": list(self.posts.about), "made_from": made_from, "counts": counts}

    def check(self, path: Path) -> None:
        """That it can be written, and is none of the inputs."""
        check_output(path, [*self.posts.files, *other_inputs(self._args), Path("/dev/stdin")])

    def open(self, path: Path) -> TextIO:
        self.check(path)
        return self.enter_context(whole_text_file(path))

    def records(self) -> Iterator[Annotated]:
        return (record for batch in self.batches() for record in batch)

    def batches(self) -> Iterator[list[Annotated]]:
        """The records as they arrive, and an empty list about once a second while none do."""
        last = time.monotonic()
        for _, outcome in self.outcomes(self.posts):
            if outcome.records or time.monotonic() - last >= IDLE_SECONDS:
                yield outcome.records
                last = time.monotonic()

    def outcomes(self, posts: Iterable[Post]) -> Iterator[tuple[list[Post], Outcome]]:
        """The workers end with the `with` block, however that ends."""
        return self.enter_context(closing(self._outcomes(posts)))

    def _outcomes(self, posts: Iterable[Post]) -> Generator[tuple[list[Post], Outcome]]:
        args = self._args
        _ = self.description  # which sets the area
        if self.is_live or args.workers > 1:
            self._work.warm_up()
        if self._options.follow or (self.is_live and self._work.writer):
            self._stop_gently()
        batches = live_batches(posts, self._stop) if self.is_live else fixed_batches(posts)
        # The delay keeps a bar from standing above an error that is found at once.
        hidden = args.quiet or (not args.output and sys.stdout.isatty()) or None
        with tqdm(total=self.posts.size, unit="B", unit_scale=True, delay=1, leave=False, disable=hidden) as bar:
            for batch, outcome in outcomes(self._work, batches, args.workers, args.scheduler):
                self._count(outcome)
                bar.set_description_str(f"{self.counts['written'] + self.counts['filtered']:,} posts", refresh=False)
                bar.update(self.posts.bytes_read - bar.n)
                yield batch, outcome
        self._count(Outcome([], b"", Counter()))

    def _count(self, outcome: Outcome) -> None:
        self._outcome_counts.update(outcome.counts)
        self.counts.clear()
        self.counts.update(dict(self.posts.counts) | self._outcome_counts)

    def _stop_gently(self) -> None:
        """The first request to stop ends the input, so that the posts which were read are dealt with."""

        def stop(*_: Any) -> None:
            if self._stop.is_set():
                raise KeyboardInterrupt
            self._stop.set()

        for number in (signal.SIGINT, signal.SIGTERM):
            self.callback(signal.signal, number, signal.signal(number, stop))

    @property
    def was_stopped(self) -> bool:
        return self._stop.is_set()

    def say(self, message: str) -> None:
        if not self._args.quiet:
            print("geosocial:", message, file=sys.stderr)

    def _tell_counts(self, failure: type[BaseException] | None, *_: Any) -> None:
        if not failure:
            tell_counts(self._args, self.counts, self.posts.about, self._rejects.path)


def _quoted(area: str) -> str:
    """Double quotes are the ones that every shell takes."""
    return area if area[-1].isdigit() else f'"{area}"'
