"""Converts labelled corpora from one format to another."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, whole_text_file
from spacy_geosocial.posts.writers import to_json
from spacy_geosocial.training.copies import Copies
from spacy_geosocial.training.formats.flags import add_reading_flags, count, files_of, read_given, run
from spacy_geosocial.training.formats.marked import Dropped, counted, sample
from spacy_geosocial.training.formats.reading import read_corpus
from spacy_geosocial.training.formats.text_files import opened
from spacy_geosocial.training.formats.tokens import SCHEMES
from spacy_geosocial.training.formats.writing import WRITABLE, output_format, write_corpus

_FINGERPRINTS = re.compile(rb"[0-9a-f]{12}\r?\n")


def convert(args: argparse.Namespace) -> None:
    output_format(args.output, args.to)
    inputs = files_of([*args.inputs, *args.without])
    if args.dropped:
        check_output(args.dropped, inputs)
        if args.dropped.resolve() == args.output.resolve():
            raise GeosocialError(f"cannot write {args.dropped}: it is the output")
    dropped = Dropped()
    posts = read_given(args.inputs, args, dropped)
    for path in args.without:
        copies = _copies_of(path)
        posts = dropped.keeping(posts, [post for post in posts if post.text not in copies], f"like one in {path}")
    posts = dropped.keeping(posts, sample(posts, args.limit), "beyond --limit")
    if not posts:
        raise GeosocialError("--without leaves no post")
    kept = sum(len(post.marks) for post in posts) + len(dropped.annotations)
    write_corpus(posts, args.output, args.to, scheme=args.scheme, dropped=dropped, inputs=inputs)
    if args.dropped:
        with whole_text_file(args.dropped) as file:
            file.writelines(f"{to_json(drop._asdict())}\n" for drop in dropped.annotations)
    counts = f"{counted(len(posts), 'post')}, {counted(kept - len(dropped.annotations), 'annotation')}"
    print(f"{args.output}: {counts}", *dropped.lines(), sep="\n  ", file=sys.stderr)


def _copies_of(path: Path) -> Copies:
    if path.is_file():
        with opened(path) as file:
            if _FINGERPRINTS.match(file.peek(14)):
                return Copies(fingerprints=file.read().decode(errors="replace").split())
    return Copies(post.text for post in read_corpus(path))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.formats", description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+", metavar="CORPUS", help="files or folders, which are joined")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PATH")
    parser.add_argument("--to", choices=WRITABLE, help="default: by the output's ending, and brat if it has none")
    parser.add_argument("--scheme", type=str.lower, choices=SCHEMES, default="iob2", help="of the columns written")
    without = "leave out the posts that are near-copies of those in these corpora or lists of fingerprints"
    parser.add_argument("--without", type=Path, nargs="+", action="extend", default=[], metavar="PATH", help=without)
    parser.add_argument("--limit", type=count, default=0, metavar="N", help="keep a seeded sample of N posts")
    parser.add_argument("--dropped", type=Path, metavar="FILE", help="list every dropped annotation in it, as JSONL")
    add_reading_flags(parser)
    return run(convert, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
