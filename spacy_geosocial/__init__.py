"""Find what is happening, and where, in social-media posts, offline, with spaCy."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_geosocial.situation.summaries.summarizer import summarize
    from spacy_geosocial.text.cleaning import clean_text

__all__ = ["GeosocialError", "__version__", "clean_text", "load", "summarize"]

PIPELINES = {
    model: [
        *("geo_hashtags", "geo_ruler", recogniser, "geo_locatives", "geo_resolver"),
        *("geo_normalizer", "geo_tagger", "geo_classifier", "geo_concepts"),
    ]
    for model, recogniser in (("fast", "geo_crf"), ("accurate", "geo_transformer"))
}


_LATE = {"clean_text": "text.cleaning", "summarize": "situation.summaries.summarizer"}


def __getattr__(name: str) -> Any:
    """Imported late, so that `geosocial --help` does not wait for spaCy."""
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)


def load(model: str = "fast", *, config: dict[str, Any] | None = None, **options: Any) -> Language:
    """A bundled pipeline. `spacy.load("spacy_geosocial")` calls this, and the keywords are those of `spacy.load`."""
    from spacy import util

    from spacy_geosocial.gazetteer.atlas import atlas_of

    if model not in PIPELINES:
        raise GeosocialError(f"there is no bundled pipeline {model!r}; choose from {', '.join(PIPELINES)}")
    names = PIPELINES[model]
    settings = {
        "nlp": {"lang": "en", "pipeline": names, "tokenizer": {"@tokenizers": "spacy_geosocial.Tokenizer.v1"}},
        "components": {name: {"factory": name} for name in names},
    }
    overrides = util.dot_to_dict(util.dict_to_dot(config or {}, for_overrides=True))
    meta = {
        "name": f"geosocial_{model}",
        "version": __version__,
        "description": "Finds and resolves the places in social-media posts, and sorts the posts into crisis classes",
        "license": "MIT",
        "requirements": [f"spacy-geosocial>={__version__}"],
    }
    nlp = util.load_model_from_config(util.Config(settings).merge(overrides), meta=meta, auto_fill=True, **options)
    # A region that cannot be opened is an error now, and not at the first text.
    atlas_of(nlp).lay_now(atlas_of(nlp).paths)
    return nlp
