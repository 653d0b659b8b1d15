"""What the commands that read corpora share."""

import argparse
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import comma_separated
from spacy_geosocial.training.formats.labels import DEFAULT_MAP, KEEP_ALL, bundled_maps
from spacy_geosocial.training.formats.marked import Dropped, Marked, Options
from spacy_geosocial.training.formats.reading import READERS, read_corpus
from spacy_geosocial.training.formats.text_files import files_in, with_ending


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading a corpus")
    group.add_argument("--from", dest="format", choices=READERS, help="its format, where that is not found by itself")
    maps = f"{', '.join(bundled_maps())}, {KEEP_ALL}, a .toml file, or labels as in ROAD,RIVER"
    group.add_argument("--labels", default=DEFAULT_MAP, metavar="MAP", help=f"which are places: {maps}")
    group.add_argument("--encoding", metavar="NAME", help="where it is not UTF-8")
    group.add_argument("--by-line", action="store_true", help="each line of a text is a post")
    read = "of posts exported to be corrected, you have read the first N, or all; otherwise only those changed count"
    group.add_argument("--read", type=_count_or_all, default=0, metavar="N", help=read)
    group.add_argument("--split", metavar="NAME", help="of a Hugging Face dataset")
    group.add_argument("--subset", metavar="NAME", help="of a Hugging Face dataset")
    group.add_argument("--tags", type=comma_separated, default=(), metavar="O,B-LOC,...", help="what numbers stand for")


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number of 0 or more")
    return int(text)


def _count_or_all(text: str) -> int:
    return sys.maxsize if text.lower() == "all" else count(text)


def read_given(paths: Iterable[Path], args: argparse.Namespace, dropped: Dropped) -> list[Marked]:
    options = Options(args.format, args.encoding, args.split, args.subset, args.tags, args.by_line, args.read)
    return [post for path in paths for post in read_corpus(path, options, args.labels, dropped)]


def files_of(paths: Iterable[Path]) -> list[Path]:
    """Those that reading these corpora may open, which no output may replace."""
    files = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
    pairs = [file for file in files if file.suffix.lower() in (".ann", ".txt")]
    return [*files, *(with_ending(file, ending) for file in pairs for ending in (".ann", ".txt"))]


def run(command: Callable[[argparse.Namespace], None], args: argparse.Namespace) -> int:
    """The exit status. A fault that the user can mend is one line."""
    # As an exception, a request to stop removes the unfinished output on its way out.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        command(args)
    except (GeosocialError, OSError) as error:
        print("error:", " ".join(str(error).split()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("stopped; nothing was written", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, handler)
    return 0
