"""Trains each recogniser on each corpus with `spacy train`, and scores it on every corpus's test set."""

import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly
from spacy.training import Corpus
from weasel.util import get_checksum

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_file
from spacy_geosocial.places.spans import PLACE_LABELS, score_places
from spacy_geosocial.training.formats.flags import run


class Recipe(NamedTuple):
    config: Path
    overrides: list[str]

    @classmethod
    def parse(cls, text: str) -> Recipe:
        config, *overrides = shlex.split(text)
        return cls(Path(config), overrides)


def train(recipe: Recipe, corpus: Path, folder: Path) -> float:
    """The seconds of processor time that it took."""
    options = ["--paths.train", str(corpus / "train.spacy"), "--paths.dev", str(corpus / "dev.spacy")]
    command = [sys.executable, "-m", "spacy", "train", str(recipe.config), "-o", str(folder)]
    before = _children_seconds()
    # Progress goes to stderr, so that the output is the table alone.
    if subprocess.run([*command, *options, *recipe.overrides], stdout=sys.stderr).returncode:
        raise GeosocialError(f"{recipe.config} failed to train on {corpus}")
    return _children_seconds() - before


def remembered(record: Path, inputs: list[str], work: Callable[[], Any]) -> Any:
    """The result of `work`, which is not done again for the same inputs."""
    earlier: Any = srsly.read_json(record) if record.exists() else {}
    if earlier.get("inputs") != inputs:
        record.unlink(missing_ok=True)
        earlier = {"inputs": inputs, "result": work()}
        with whole_file(record) as unfinished:
            srsly.write_json(unfinished, earlier)
    return earlier["result"]


def _children_seconds() -> float:
    times = os.times()
    # Windows does not count the time of other processes.
    return time.monotonic() if os.name == "nt" else times.children_user + times.children_system


def score(pipeline: Path, corpora: Sequence[Path]) -> dict[str, Any]:
    """Each test set's precision, recall and F1, and the posts a second of processor time over all of them."""
    nlp, scores, posts, seconds = spacy.load(pipeline), {}, 0, 0.0
    nlp("The files of Oslo are opened on first use")
    for corpus in corpora:
        examples = list(Corpus(corpus / "test.spacy")(nlp))
        start = time.process_time()
        for example, doc in zip(examples, nlp.pipe(example.text for example in examples), strict=True):
            example.predicted = doc
        posts, seconds = posts + len(examples), seconds + time.process_time() - start
        found = score_places(examples, PLACE_LABELS)
        scores[corpus.name] = {measure: found[f"spans_places_{measure}"] or 0.0 for measure in "prf"}
    return {"scores": scores, "posts_a_second": posts / seconds}


def table(results: Sequence[dict[str, Any]]) -> str:
    tests = list(results[0]["scores"])
    rows = [["Recogniser", "Trained on", *(f"F1 on {name}" for name in tests), "Seconds to train", "Posts a second"]]
    for result in results:
        figures = [f"{100 * result['scores'][name]['f']:.1f}" for name in tests]
        costs = [f"{result[cost]:,.0f}" for cost in ("seconds", "posts_a_second")]
        rows.append([result["recogniser"], result["corpus"], *figures, *costs])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths, strict=True))} |" for row in rows)


def check(recipes: Sequence[Recipe], corpora: Sequence[Path], tests: Sequence[Path]) -> None:
    """Now, and not after an hour of training."""
    needed = [recipe.config for recipe in recipes] + [corpus / "test.spacy" for corpus in tests]
    needed += [corpus / f"{part}.spacy" for corpus in corpora for part in ("train", "dev")]
    if missing := [str(path) for path in needed if not path.is_file()]:
        raise GeosocialError(f"there is no {', '.join(missing)}")
    for names in (
        [recipe.config.stem for recipe in recipes],
        *([path.name for path in each] for each in (corpora, tests)),
    ):
        if len(set(names)) < len(names):
            raise GeosocialError(f"the table could not tell these apart, so rename one: {', '.join(names)}")


def result_of(recipe: Recipe, corpus: Path, tests: Sequence[Path], output: Path) -> dict[str, Any]:
    folder = output / corpus.name / recipe.config.stem
    files = [recipe.config, corpus / "train.spacy", corpus / "dev.spacy"]
    inputs = [__version__, *map(get_checksum, files), *recipe.overrides]
    seconds = remembered(folder / "trained.json", inputs, lambda: train(recipe, corpus, folder))
    inputs = [get_checksum(folder / "model-best"), *(test.name + get_checksum(test / "test.spacy") for test in tests)]
    scores = remembered(folder / "scored.json", inputs, lambda: score(folder / "model-best", tests))
    return {"recogniser": recipe.config.stem, "corpus": corpus.name, "seconds": seconds, **scores}


def compare(recipes: Sequence[Recipe], corpora: Sequence[Path], tests: Sequence[Path], output: Path) -> str:
    check(recipes, corpora, tests)
    try:
        results = [result_of(recipe, corpus, tests, output) for corpus in corpora for recipe in recipes]
    except KeyboardInterrupt as stop:
        raise GeosocialError("stopped; the same command goes on from the last finished recogniser") from stop
    srsly.write_json(output / "scores.json", results)
    return table(results)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.comparison", description=__doc__)
    parser.add_argument("recipes", nargs="+", type=Recipe.parse, help="each a config, in quotes with any overrides")
    parser.add_argument("--train", nargs="+", type=Path, required=True, help="folders with train.spacy and dev.spacy")
    parser.add_argument("--test", nargs="+", type=Path, help="folders with test.spacy; by default, those of --train")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder for the pipelines and scores.json")
    return run(_print_table, parser.parse_args(arguments))


def _print_table(args: argparse.Namespace) -> None:
    print(compare(args.recipes, args.train, args.test or args.train, args.output))


if __name__ == "__main__":
    sys.exit(main())
