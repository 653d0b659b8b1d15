"""Converts labelled posts to a folder of train.spacy, dev.spacy and test.spacy, with no post in two of them."""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output
from spacy_geosocial.training.copies import Copies
from spacy_geosocial.training.formats import Dropped, Marked, write_corpus
from spacy_geosocial.training.formats.flags import add_reading_flags, read_given, run
from spacy_geosocial.training.formats.marked import counted

ASIDE_ONE_IN = 10
SEED = 0


def split(parts: dict[str, list[Marked]], dropped: Dropped) -> dict[str, list[Marked]]:
    """An empty dev or test part gets a tenth of the train part, which loses every near-copy of a post of theirs."""
    parts, train = dict(parts), parts["train"]
    # Drawn evenly from the posts with and without places, so that a small corpus has places in each part.
    shuffled = sorted(random.Random(SEED).sample(range(len(train)), len(train)), key=lambda n: not train[n].marks)
    aside: set[int] = set()
    for first, name in enumerate(("test", "dev")):
        if not parts[name]:
            numbers = sorted(shuffled[first::ASIDE_ONE_IN])
            parts[name] = [train[number] for number in numbers]
            aside.update(numbers)
    parts["train"] = [post for number, post in enumerate(train) if number not in aside]
    for name, others in (("train", ("dev", "test")), ("dev", ("test",))):
        copies = Copies(post.text for other in others for post in parts[other])
        distinct = [post for post in parts[name] if post.text not in copies]
        if lost := len(parts[name]) - len(distinct):
            dropped.posts[f"in the {name} set, and like one in the {' or '.join(others)} set"] += lost
        parts[name] = distinct
    return parts


def convert(args: argparse.Namespace) -> None:
    given = {name: getattr(args, name) for name in ("train", "dev", "test")}
    # project.yml passes an empty text for a file that is not given.
    given = {name: [Path(path) for path in paths if path] for name, paths in given.items()}
    inputs = [path for paths in given.values() for path in paths]
    if any(path.is_dir() and args.output.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise GeosocialError(f"cannot write {args.output}: it is in the input")
    dropped = Dropped()
    parts = split({name: read_given(paths, args, dropped) for name, paths in given.items()}, dropped)
    for name, posts in parts.items():
        if not any(post.marks for post in posts):
            print(*dropped.lines(), sep="\n", file=sys.stderr)
            raise GeosocialError(
                f"the {name} set would have no place: label more posts, or say which labels are places"
            )
    args.output.mkdir(parents=True, exist_ok=True)
    for name in parts:
        check_output(args.output / f"{name}.spacy", inputs)
    for name, posts in parts.items():
        path, earlier = args.output / f"{name}.spacy", len(dropped.annotations)
        write_corpus(posts, path, dropped=dropped)
        kept = sum(len(post.marks) for post in posts) - (len(dropped.annotations) - earlier)
        print(f"{path}: {counted(len(posts), 'post')}, {counted(kept, 'annotation')}", file=sys.stderr)
    for line in dropped.lines():
        print(f"  {line}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.split", description=__doc__)
    parser.add_argument("train", nargs="+", metavar="CORPUS", help="files or folders in any format, which are joined")
    for name in ("dev", "test"):
        parser.add_argument(f"--{name}", nargs="+", default=[], metavar="CORPUS", help="default: a tenth of the posts")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    add_reading_flags(parser)
    return run(convert, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
