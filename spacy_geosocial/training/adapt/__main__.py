"""Improves the place recogniser with your labelled posts, and saves the whole pipeline for --model."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_geosocial import PIPELINES
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_folder
from spacy_geosocial.places.spans import score_places
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.run.provenance import describe_run
from spacy_geosocial.training.adapt.fitting import adapt, adaptable
from spacy_geosocial.training.copies import Copies
from spacy_geosocial.training.credits import corpus_source, credit
from spacy_geosocial.training.formats.alignment import to_doc
from spacy_geosocial.training.formats.flags import add_reading_flags, read_given, run
from spacy_geosocial.training.formats.labels import KEEP_ALL
from spacy_geosocial.training.formats.marked import Dropped, Marked, counted, quoted

RECORD = "adapted"  # the key in meta.json, with an entry for each time
SCORES = {"precision": "spans_places_p", "recall": "spans_places_r", "F1": "spans_places_f"}
SHOWN_NAMES = 5
_PIPELINE_FILES = ("config.cfg", "meta.json", "tokenizer", "vocab")


def adapt_and_save(args: argparse.Namespace) -> None:
    if args.labels == KEEP_ALL:
        raise GeosocialError("the recogniser finds only places: name their labels with --labels")
    inputs = [*args.inputs, *args.dev, *([] if args.model in PIPELINES else [Path(args.model)])]
    if any(path.is_dir() and args.output.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise GeosocialError(f"cannot write {args.output}: it is an input, or in one")
    dropped, dropped_of_dev = Dropped(), Dropped()
    posts, dev = read_given(args.inputs, args, dropped), read_given(args.dev, args, dropped_of_dev)
    copies = Copies(post.text for post in dev)
    posts = dropped.keeping(posts, [post for post in posts if post.text not in copies], "like one of --dev")
    if not posts:
        raise GeosocialError("every post is like one of --dev, which must be other posts")
    if dev and not any(post.marks for post in dev):
        raise GeosocialError("--dev has no labelled place, so it gives no score")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    with whole_folder(args.output, inputs, _is_replaceable, "an adapted pipeline alone") as folder:
        nlp = load_pipeline(args.model)
        record = describe_run(nlp, "adapt", {"labels": args.labels, "as_labelled": args.as_labelled})
        before = _scores(nlp, dev, dropped_of_dev)
        kept = adapt(nlp, posts, as_labelled=args.as_labelled, dropped=dropped)
        after = _scores(nlp, dev, Dropped())
        record |= {"corpora": [path.resolve().name for path in args.inputs], "posts": len(posts), "before": before}
        name = f"{nlp.meta['name'].removesuffix('_adapted')}_adapted"
        nlp.meta.update({"name": name, "performance": after, RECORD: [*nlp.meta.get(RECORD, ()), record]})
        credit(nlp, map(corpus_source, args.inputs))
        nlp.to_disk(folder)
    _tell(f"{args.output}: adapted to", posts, dropped, *_kept_lines(kept))
    if dev:
        _tell("scored on", dev, dropped_of_dev)
        _print_scores(before, after)


def _is_replaceable(folder: Path) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError):
        meta = json.loads((folder / "meta.json").read_bytes())
        return RECORD in meta and {path.name for path in folder.iterdir()} <= {*_PIPELINE_FILES, *meta["components"]}
    return False


def _scores(nlp: Language, posts: list[Marked], dropped: Dropped) -> dict[str, Any]:
    if not posts:
        return {}
    later = nlp.pipe_names[nlp.pipe_names.index(adaptable(nlp).name) + 1 :]
    with nlp.memory_zone():
        docs = nlp.pipe((post.text for post in posts), disable=later)
        examples = [Example(doc, to_doc(post, nlp, dropped, True)) for doc, post in zip(docs, posts, strict=True)]
        return {name: score or 0.0 for name, score in score_places(examples, ()).items()}


def _tell(start: str, posts: list[Marked], dropped: Dropped, *more: str) -> None:
    counts = f"{counted(len(posts), 'post')} with {counted(sum(len(post.marks) for post in posts), 'place')}"
    print(f"{start} {counts}", *dropped.lines(), *more, sep="\n  ", file=sys.stderr)


def _kept_lines(kept: list[str]) -> list[str]:
    names = ", ".join(quoted(name) for name, _ in Counter(kept).most_common(SHOWN_NAMES))
    lines = [
        f"still finds {counted(len(kept), 'mention')} of names or kinds that your labels mostly pass over: {names}",
        "    --as-labelled unlearns them too",
    ]
    return lines if kept else []


def _print_scores(before: dict[str, float], after: dict[str, float]) -> None:
    print(f"{'':8}" + "".join(f"{title:>10}" for title in SCORES))
    for title, scores in (("before", before), ("after", after)):
        print(f"{title:8}" + "".join(f"{100 * scores[name]:10.1f}" for name in SCORES.values()))
    if after[SCORES["F1"]] < before[SCORES["F1"]]:
        print("warning: the adapted pipeline scores lower: check the labels, or add more posts", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.adapt", description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+", metavar="CORPUS", help="files or folders in any format")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    dev = "other labelled posts, to score it on before and after; nothing is learned from them or their near-copies"
    parser.add_argument("--dev", type=Path, nargs="+", action="extend", default=[], metavar="CORPUS", help=dev)
    parser.add_argument("--model", default="fast", help="where to start: fast (the default), accurate, or your own")
    as_labelled = "learn your conventions too, such as leaving out countries or joining a crossing's streets"
    parser.add_argument("--as-labelled", action="store_true", help=as_labelled)
    add_reading_flags(parser)
    return run(adapt_and_save, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
