import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator

from spacy_geosocial.cli.job import Job
from spacy_geosocial.cli.paths import fingerprint
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import beside, naming_full_disk, whole_text_file
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Writer, writer_for
from spacy_geosocial.posts.writers.base import AssemblingWriter
from spacy_geosocial.run.backends import WorkersLost
from spacy_geosocial.run.output import Output
from spacy_geosocial.run.work import Outcome

_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]|\r(?!\n)")


def annotate(args: Namespace) -> None:
    writer = writer_for(args.output, args.format, args.per_mention, not args.no_source)
    if isinstance(writer, AssemblingWriter):
        if args.follow:
            raise GeosocialError(f"a {writer.name} file cannot grow: --follow writes JSONL, CSV or GeoJSON")
        if not args.output and sys.stdout.isatty():
            raise GeosocialError(f"a terminal cannot show {writer.name}: give -o FILE")
    if writer.needs_docs and args.corrections:
        raise GeosocialError("--corrections change records, and not the docs of a .spacy file: choose another format")
    settings = {"format": writer.name, "per_mention": writer.per_mention, "source": writer.source}
    with Job(args, settings, writer=writer) as job:
        (_to_file if args.output else _to_standard_output)(args, job, writer)
    if job.was_stopped and not args.follow:
        stop = KeyboardInterrupt()
        stop.add_note("the posts that had arrived are written")
        raise stop


def _outcomes(job: Job, posts: Iterable[Post], writer: Writer) -> Iterator[tuple[list[Post], Outcome]]:
    for done in job.outcomes(posts):
        if writer.most_posts and job.counts["written"] > writer.most_posts:
            raise GeosocialError(
                f"a .{writer.name} file holds at most {writer.most_posts:,} posts: filter, or choose another format"
            )
        yield done


def _to_standard_output(args: Namespace, job: Job, writer: Writer) -> None:
    pieces = (outcome.piece for posts, outcome in _outcomes(job, job.posts, writer) if posts)
    if sys.stdout.isatty():
        pieces = (_CONTROLS.sub("\ufffd".encode(), piece) for piece in pieces)  # a terminal would obey them
    try:
        with naming_full_disk("the output"):
            writer.write(pieces, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except KeyboardInterrupt as stop:
        stop.add_note("the output is incomplete")
        raise


def _to_file(args: Namespace, job: Job, writer: Writer) -> None:
    job.check(job.record_path)
    run = None if job.is_stream else fingerprint(args, job.posts.files)
    output = Output(args.output, writer, run, in_place=job.is_live, follows=args.follow and run is not None)
    if output.progress.posts:
        if args.follow:
            next(output.remaining(job.preview()), None)  # a file that has shrunk would be waited for
        job.say(f"going on after the {output.progress.posts:,} posts of an earlier run")
        job.resume(output.progress.area, output.progress.counts)
    elif output.starts_again:
        job.say("an earlier run was left unfinished, but the inputs or settings differ, so this one starts anew")
    try:
        for posts, outcome in _outcomes(job, output.remaining(job.posts), writer):
            if posts and output.in_place and not output.has_begun:
                _record_run(job)
            output.add(posts, outcome, job.area["area"])
        if job.was_stopped and not output.progress.posts:
            raise KeyboardInterrupt  # rather than put an empty file over an earlier one
        _record_run(job, then=output.finish)
    except BaseException as error:
        may_pass = isinstance(error, OSError | WorkersLost | MemoryError | KeyboardInterrupt)
        if output.leave(to_resume=may_pass) and may_pass:
            error.add_note(f"the same command will go on after {output.progress.posts:,} posts")
        elif output.in_place and output.has_begun:
            error.add_note(f"the first {output.progress.posts:,} posts are in {args.output}")
        raise


def _record_run(job: Job, then: Callable[[], None] = lambda: None) -> None:
    """The record is written before `then`, so that a full disk shows in time, and appears after it."""
    with whole_text_file(job.record_path, beside(job.record_path, "part")) as file:
        json.dump(job.record(), file, indent=2)
        file.flush()
        then()
