from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

import spacy_geosocial
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.places.resolver import resolver_of


def load_pipeline(model: str, gazetteers: Sequence[Path] = ()) -> Language:
    """A bundled pipeline, a package or a folder. The regions are laid over any that it has."""
    try:
        nlp = spacy_geosocial.load(model) if model in spacy_geosocial.PIPELINES else spacy.load(model)
    except (AttributeError, TypeError, ImportError) as error:
        raise GeosocialError(f"{model} is a package, but no spaCy pipeline") from error
    if (resolver := resolver_of(nlp)) is None:
        raise GeosocialError(f"the pipeline {model} has no geo_resolver")
    resolver.add_gazetteers(gazetteers)
    return nlp
