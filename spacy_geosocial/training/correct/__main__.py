"""Writes the least certain posts of an output of `annotate` to be corrected, and brings the corrections back."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, whole_text_file
from spacy_geosocial.posts import input_files
from spacy_geosocial.posts.earlier import RECORD
from spacy_geosocial.posts.writers import write_records, writer_for
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.run.provenance import describe_run
from spacy_geosocial.training.correct.annotated import read_annotated
from spacy_geosocial.training.correct.doubt import least_certain
from spacy_geosocial.training.correct.merging import Merger
from spacy_geosocial.training.formats import Dropped, write_corpus
from spacy_geosocial.training.formats.flags import add_reading_flags, count, files_of, read_given, run
from spacy_geosocial.training.formats.labels import KEEP_ALL
from spacy_geosocial.training.formats.marked import counted
from spacy_geosocial.training.formats.writing import output_format

TO_CORRECT = ("brat", "jsonl")  # they keep a text as it is, and a note of what was exported


def export(args: argparse.Namespace) -> None:
    if output_format(args.output, args.to) not in TO_CORRECT:
        raise GeosocialError(f"cannot write {args.output}: posts to correct go in a brat folder or a .jsonl file")
    if args.output.is_file() or (args.output.is_dir() and any(args.output.iterdir())):
        raise GeosocialError(f"cannot write {args.output}: it exists, and may hold corrections; move it or remove it")
    dropped = Dropped()
    posts = least_certain(read_annotated(args.annotated), load_pipeline(args.model), args.limit, dropped)
    if not posts:
        raise GeosocialError(f"{args.annotated} has no post that is left to check")
    write_corpus(posts, args.output, args.to, dropped=dropped)
    print(
        f"{args.output}: {counted(len(posts), 'post')}, the least certain first",
        *dropped.lines(),
        sep="\n  ",
        file=sys.stderr,
    )


def merge(args: argparse.Namespace) -> None:
    if args.labels == KEEP_ALL:
        raise GeosocialError("only places are merged: name their labels with --labels")
    if writer_for(args.output).needs_docs:
        raise GeosocialError("corrections change records, and not the docs of a .spacy file: choose another format")
    dropped, record_path = Dropped(), Path(f"{args.output}{RECORD}")
    corrected = read_given(args.corrected, args, dropped)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    for path in (args.output, record_path):
        check_output(path, [*(file.path for file in input_files(args.annotated)), *files_of(args.corrected)])
    nlp = load_pipeline(args.model, args.gazetteer)
    merger = Merger(corrected, nlp, dropped)
    settings = {"input": args.annotated.name, "corrected": [path.resolve().name for path in args.corrected]}
    with whole_text_file(record_path) as file:
        write_records(merger.records(read_annotated(args.annotated)), args.output)
        json.dump(describe_run(nlp, "correct merge", settings) | {"counts": merger.counts}, file, indent=2)
    counts = merger.counts
    told = (
        f"{args.output}: {counted(counts['posts'], 'post')}, {counts['checked']:,} checked, {counts['changed']:,} "
        f"changed; {counted(counts['added'], 'mention')} added and {counts['removed']:,} removed"
    )
    print(told, *dropped.lines(), sep="\n  ", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.correct", description=__doc__)
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    exporting = actions.add_parser("export", help="write posts to correct")
    merging = actions.add_parser("merge", help="write the output again, with the corrections")
    for action, command in ((exporting, export), (merging, merge)):
        action.set_defaults(command=command)
        action.add_argument("annotated", type=Path, metavar="ANNOTATED", help="an output of annotate")
        action.add_argument("-o", "--output", type=Path, required=True, metavar="PATH")
        action.add_argument("--model", default="fast", help="the pipeline that annotated it; default: %(default)s")
    exporting.add_argument("--to", choices=TO_CORRECT, help="default: by the output's ending, and brat if it has none")
    exporting.add_argument("--limit", type=count, default=300, metavar="N", help="default: %(default)s; 0 is all")
    merging.add_argument("corrected", type=Path, nargs="+", metavar="CORRECTED", help="files or folders in any format")
    regions = "a region that annotate was given; it may repeat"
    merging.add_argument("--gazetteer", type=Path, action="append", default=[], metavar="FILE", help=regions)
    add_reading_flags(merging)
    args = parser.parse_args(arguments)
    return run(args.command, args)


if __name__ == "__main__":
    sys.exit(main())
