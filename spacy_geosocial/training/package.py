"""Makes a wheel of a pipeline with `spacy package`, offline, with its gazetteers, licences and scores."""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import srsly
from packaging.version import InvalidVersion, Version
from spacy.cli.package import package
from spacy.language import DEFAULT_CONFIG_PATH, Language
from spacy.util import load_config
from thinc.api import Config

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_file
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.places.transformer.recogniser import TransformerRecogniser
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.training.credits import corpus_source, credit, licences_of
from spacy_geosocial.training.formats.flags import run
from spacy_geosocial.training.formats.labels import DEFAULT_MAP
from spacy_geosocial.training.formats.readers import place_corpus

PLACE_SCORES = ("spans_places_p", "spans_places_r", "spans_places_f")


def checked_name(name: str) -> str:
    """spaCy puts "en_" before it."""
    if not re.fullmatch(r"[A-Za-z0-9]+(_[A-Za-z0-9]+)*", name):
        raise GeosocialError(f"{name!r} cannot name a package: use letters, digits and single underscores")
    return name.removeprefix("en_")


def checked_version(version: str) -> str:
    try:
        return str(Version(version))
    except InvalidVersion as error:
        raise GeosocialError(f"{version!r} is no version: write it as 1.0.0") from error


def export_transformers(nlp: Language) -> bool:
    """So that the package needs no PyTorch."""
    if not any(isinstance(pipe, TransformerRecogniser) and pipe.model for _, pipe in nlp.pipeline):
        return False
    from spacy_geosocial.training.export import export

    export(nlp)
    return True


def forget_paths(config: Config) -> None:
    """Those of training, which loading does not read."""
    defaults = load_config(DEFAULT_CONFIG_PATH)
    config["paths"] = defaults["paths"] | dict.fromkeys(config["paths"])
    config["initialize"] = defaults["initialize"]
    config["training"]["logger"] = defaults["training"]["logger"]
    for name, corpus in config["corpora"].items():
        if isinstance(corpus, dict) and "path" in corpus:
            config["paths"][name], corpus["path"] = None, f"${{paths.{name}}}"


def save_for_others(nlp: Language, folder: Path) -> None:
    """Less the maker's paths and, where it can, spaCy's list of every word, handle and number that was read."""
    forget_paths(nlp.config)
    atlas = atlas_of(nlp)
    if resolver := resolver_of(nlp):
        names = atlas.region_names
        names = names if len(set(names)) == len(names) else [f"{number}-{name}" for number, name in enumerate(names)]
        atlas.lay_now(names, dict(zip(names, atlas.regions, strict=True)))
        nlp.get_pipe_config(resolver.name)["gazetteers"] = names
    nlp.to_disk(folder)
    # Ours and `ner` add their own strings when they are loaded. Of other components that is not known.
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.component_names]
    if not len(nlp.vocab.vectors) and all(factory.startswith("geo_") or factory == "ner" for factory in factories):
        srsly.write_json(folder / "vocab/strings.json", [])


def scores_on(folder: Path, test: Path, labels: str) -> dict[str, Any]:
    """Of the pipeline as it is saved, so that they are what its users get."""
    nlp = spacy.load(folder)
    examples = list(place_corpus(str(test), labels=labels)(nlp))
    scores = nlp.evaluate(examples)
    if scores.get(PLACE_SCORES[-1]) is None:
        raise GeosocialError(
            f"{test} gives no score: it has no places, or the pipeline has no recogniser that is scored"
        )
    kept = {key: value for key, value in nlp.meta.get("performance", {}).items() if not key.startswith("ents_")}
    return {
        "performance": kept | {key: scores[key] for key in PLACE_SCORES},
        "notes": f"The scores of places are for exact spans, on the {len(examples):,} posts of {test.resolve().name}.",
    }


def build_wheel(pipeline: Path, scratch: Path) -> Path:
    """spaCy's own build downloads setuptools each time, so the installed one is used."""
    package(pipeline, scratch, create_sdist=False, create_wheel=False, require_parent=True)
    source = next(scratch.glob("*/setup.py")).parent
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "."]
    build = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if build.returncode:
        raise GeosocialError(
            f"the wheel was not built; it needs the train extra:\n{build.stdout[-1000:]}{build.stderr[-1000:]}"
        )
    return next(source.glob("dist/*.whl"))


def make_package(args: argparse.Namespace) -> None:
    meta = {"name": checked_name(args.name), "version": checked_version(args.version)}
    meta |= {key: value for key in ("description", "author", "license") if (value := getattr(args, key))}
    nlp = load_pipeline(args.pipeline, args.gazetteer)
    scores = {key: value for key, value in nlp.meta.get("performance", {}).items() if not key.endswith("_loss")}
    if (export_transformers(nlp) or args.gazetteer) and scores:
        nlp.meta["notes"] = "The scores are from before it was exported or given its gazetteers."
    credit(nlp, map(corpus_source, args.trained_on))
    description = nlp.meta["description"] or "Finds and resolves the places in social-media posts"
    nlp.meta.update({"description": description, "performance": scores} | meta)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "pipeline")
        save_for_others(nlp, folder)
        if args.test:
            srsly.write_json(folder / "meta.json", nlp.meta | scores_on(folder, Path(args.test), args.labels))
        (folder / "LICENSES_SOURCES").write_text(licences_of(nlp.meta["sources"]), encoding="utf-8")
        wheel = build_wheel(folder, Path(scratch))
        args.output.mkdir(parents=True, exist_ok=True)
        with whole_file(args.output / wheel.name) as unfinished:
            shutil.copyfile(wheel, unfinished)
    print(f'{args.output / wheel.name}: once it is installed, spacy.load("en_{meta["name"]}") loads it')


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.package", description=__doc__)
    parser.add_argument("pipeline", help='a folder, a package, or "fast" or "accurate" for a bundled one')
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder that gets the wheel")
    parser.add_argument("--name", required=True, help='it loads as "en_NAME"')
    parser.add_argument("--version", default="1.0.0")
    parser.add_argument("--gazetteer", type=Path, nargs="*", action="extend", default=[], help="regions to lay over it")
    parser.add_argument("--test", help="labelled posts, in any format, to score it on")
    parser.add_argument("--labels", default=DEFAULT_MAP, help="which of their labels are places")
    parser.add_argument("--trained-on", type=Path, nargs="*", action="extend", default=[], help="corpora to credit")
    parser.add_argument("--description")
    parser.add_argument("--author")
    parser.add_argument("--licence", "--license", dest="license")
    return run(make_package, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
