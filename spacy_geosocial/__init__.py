"""Find the places in social-media posts and put them on a map, offline, with spaCy."""

from typing import TYPE_CHECKING, Any

from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_geosocial.text.cleaning import clean_text

__all__ = ["GeosocialError", "__version__", "clean_text", "load"]

PIPELINES = {
    "fast": ["geo_hashtags", "geo_ruler", "geo_crf", "geo_locatives", "geo_resolver", "geo_normalizer", "geo_tagger"],
    "accurate": [
        "geo_hashtags",
        "geo_ruler",
        "geo_transformer",
        "geo_locatives",
        "geo_resolver",
        "geo_normalizer",
        "geo_tagger",
    ],
}


def __getattr__(name: str) -> Any:
    """Imported late, so that `geosocial --help` does not wait for spaCy."""
    if name != "clean_text":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from spacy_geosocial.text.cleaning import clean_text

    return clean_text


def load(model: str = "fast", *, config: dict[str, Any] | None = None, **options: Any) -> "Language":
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
        "description": "Finds the places in social-media posts and resolves them",
        "license": "MIT",
        "requirements": [f"spacy-geosocial>={__version__}"],
    }
    nlp = util.load_model_from_config(util.Config(settings).merge(overrides), meta=meta, auto_fill=True, **options)
    # A region that cannot be opened is an error now, and not at the first text.
    atlas_of(nlp).lay_now(atlas_of(nlp).paths)
    return nlp
