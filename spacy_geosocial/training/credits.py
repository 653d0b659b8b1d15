"""What a pipeline is made from and what it needs, as `spacy package` reads them from its meta."""

from collections.abc import Callable, Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from spacy import util
from spacy.language import Language

from spacy_geosocial.about import __version__
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.training.assets import asset_at

# As spaCy's own pipelines have them: name, author, url and license. A `notice` is a licence's text.
Source = dict[str, str]

DISTRIBUTION = "spacy-geosocial"
NOT_STATED = "Not stated"
BUNDLED: list[Source] = [
    {
        "name": f"The gazetteer, word tables and weights of {DISTRIBUTION}",
        "license": "Those of their sources, some CC BY-SA 4.0, which its docs/data.md lists",
    },
    {"name": "GeoNames", "url": "https://www.geonames.org", "license": "CC BY 4.0"},
    {"name": "Natural Earth", "url": "https://www.naturalearthdata.com", "license": "Public domain"},
]
_TRANSFORMER = "spacy_geosocial.HintedTransformer.v1"
# spaCy infers a package's requirements from who registered each function, which misses what those import late.
_NEEDS = {_TRANSFORMER: f"{DISTRIBUTION}[transformers]", "spacy.TorchBiLSTMEncoder.v1": "torch"}
_FACTS = {"author": "Credit", "url": "Address", "license": "Licence"}


def credit(nlp: Language, sources: Iterable[Source] = ()) -> None:
    """Add these to the meta's sources, with those that the pipeline itself shows, and renew its requirements."""
    earlier = nlp.meta.get("sources", [])
    # The licence that a bundled or stock pipeline came with does not cover what is added to it.
    if BUNDLED[0] not in earlier:
        nlp.meta["license"] = "Subject to the licences of its sources"
    listed = [*sources, *earlier, *_regions(nlp), *_encoders(nlp), *BUNDLED]
    nlp.meta["sources"] = [source for number, source in enumerate(listed) if source not in listed[:number]]
    own = [need for need in nlp.meta.get("requirements", ()) if not need.startswith(DISTRIBUTION)]
    late = [_NEEDS[model["@architectures"]] for model in _models(nlp) if model["@architectures"] in _NEEDS]
    nlp.meta["requirements"] = list(
        dict.fromkeys([DISTRIBUTION + util.get_minor_version_range(__version__), *late, *own])
    )


def corpus_source(path: Path | str) -> Source:
    """An asset of the project has its credit and licence. Of any other file only the name is known."""
    if asset := asset_at(Path(path)):
        return {
            "name": asset["description"],
            "author": asset["credit"],
            "url": asset["url"],
            "license": asset["licence"],
        }
    return {"name": f"Labelled posts: {Path(path).resolve().name}", "license": NOT_STATED}


def pipeline_sources(name: str) -> list[Source]:
    """A stock pipeline, with the texts of its licences, and its own sources."""
    stock = util.load_model(name, enable=[])
    meta, files = stock.meta, [Path(stock.path, file) for file in ("LICENSE", "LICENSES_SOURCES")]
    itself = {"name": f"{meta['lang']}_{meta['name']} {meta['version']}"}
    itself |= {key: meta[key] for key in ("author", "url", "license")}
    itself["notice"] = "\n".join(file.read_text(encoding="utf-8") for file in files if file.exists())
    return [itself, *meta.get("sources", ())]


def licences_of(sources: Iterable[Source]) -> str:
    """The text of a package's LICENSES_SOURCES, which ends with our own licence and those of the bundled data."""
    sections = []
    for source in sources:
        facts = [f"* {label}: {source[key]}" for key, label in _FACTS.items() if source.get(key)]
        sections.append("\n".join([f"# {source['name']}", "", *facts, "", source.get("notice", "")]).strip())
    installed = metadata.files(DISTRIBUTION) or []
    sections += [file.read_text(encoding="utf-8").strip() for file in installed if file.name in ("data.md", "LICENSE")]
    return "\n\n".join(sections) + "\n"


def _regions(nlp: Language) -> Iterator[Source]:
    for region in atlas_of(nlp).regions:
        for source in region.about["sources"]:
            yield {"name": f"Gazetteer: {source['name']}", "license": source["licence"] or NOT_STATED}


def _encoders(nlp: Language) -> Iterator[Source]:
    for name in (model["name"] for model in _models(nlp) if model["@architectures"] == _TRANSFORMER):
        if Path(name).is_dir():
            yield {"name": f"Encoder: {Path(name).resolve().name}", "license": NOT_STATED}
        else:
            yield {"name": f"Encoder: {name}", "url": f"https://huggingface.co/{name}", "license": "See its model card"}


def _models(nlp: Language) -> Iterator[dict[str, Any]]:
    sections = list(nlp.config.interpolate()["components"].values())
    for section in sections:
        sections += [value for value in section.values() if isinstance(value, dict)]
        if "@architectures" in section:
            yield section


@util.registry.callbacks("spacy_geosocial.Credits.v1")
def make_credits(corpus: str | None = None, base: str | None = None) -> Callable[[Language], Language]:
    """For `[initialize.after_init]`. `corpus` is what it is trained on, and `base` gave its stock components."""

    def write_credits(nlp: Language) -> Language:
        credit(nlp, [*([corpus_source(corpus)] if corpus else []), *(pipeline_sources(base) if base else [])])
        return nlp

    return write_credits
