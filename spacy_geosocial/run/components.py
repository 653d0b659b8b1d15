"""Choosing which of a pipeline's components run."""

from collections.abc import Collection, Iterable

from spacy.language import Language

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.lists import Names, comma_separated
from spacy_geosocial.situation.classes import CLASSES

NONE = "none"
_RECOGNISERS = frozenset({"geo_ruler", "geo_crf", "geo_transformer", "ner", "entity_ruler", "span_ruler"})
_PLACES = _RECOGNISERS | {"geo_hashtags", "geo_locatives", "geo_resolver"}
_TAGGERS = frozenset({"geo_tagger", "tagger", "morphologizer"})
_CLASSIFIERS = frozenset({"geo_classifier", "textcat", "textcat_multilabel"})
_GROUPS = {"places": _PLACES, "classes": _CLASSIFIERS}
# Each of these fails without one of those before it.
_REQUIRES = {"geo_locatives": _RECOGNISERS, "geo_resolver": _RECOGNISERS, "geo_concepts": _TAGGERS}
# All of ours that bear on a section.
_BEAR_ON = {
    "hashtags": {"geo_hashtags"},
    "places": _PLACES,
    "normalizer": _PLACES | {"geo_normalizer"},
    "classes": _CLASSIFIERS,
    "concepts": _PLACES | {"geo_normalizer", "geo_tagger", "geo_concepts"},
}


def choose_components(nlp: Language, only: Names = (), skip: Names = ()) -> None:
    """Disable those in `skip`, and those not in `only` if it names any. "geo_" may be left off a name."""
    factories, only = _factories(nlp), comma_separated(only)
    wanted = _named(factories, [name for name in only if name != NONE]) if only else set(factories)
    chosen = wanted - _named(factories, comma_separated(skip))
    for name in filter(chosen.__contains__, factories):
        providers = [other for other, factory in factories.items() if factory in _REQUIRES.get(factories[name], ())]
        if providers and chosen.isdisjoint(providers):
            raise GeosocialError(f"{name} cannot run without {' or '.join(providers)}")
    for name in factories.keys() - chosen:
        nlp.disable_pipe(name)


def keep_for(nlp: Language, sections: Iterable[str]) -> None:
    """Disable those of our components that have no bearing on these sections."""
    needed = {factory for section in sections for factory in _BEAR_ON.get(section, ())}
    for name, factory in reversed(_factories(nlp).items()):
        if not factory.startswith("geo_"):
            break  # a user's component may read what any before it wrote
        if factory not in needed:
            nlp.disable_pipe(name)


def makes(nlp: Language, section: str) -> bool:
    makers = {"places": {"geo_resolver"}, "classes": _CLASSIFIERS}.get(section, {f"geo_{section}"})
    return any(factory in makers for factory in _factories(nlp).values())


def unmade(nlp: Language) -> list[str]:
    """The sections that a post can only bring with it."""
    return [section for section in _BEAR_ON if not makes(nlp, section)]


def classes_of(nlp: Language) -> list[str]:
    classifiers = (nlp.get_pipe(name) for name, factory in _factories(nlp).items() if factory in _CLASSIFIERS)
    return [label for classifier in classifiers for label in getattr(classifier, "labels", ())] or list(CLASSES)


def _factories(nlp: Language) -> dict[str, str]:
    return {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}


def _named(factories: dict[str, str], names: Iterable[str]) -> set[str]:
    found = set()
    for name in names:
        key = name.lower().replace("normaliser", "normalizer")
        group: Collection[str] = _GROUPS.get(key, ())
        meant = {own for own, factory in factories.items() if own.lower() in (key, f"geo_{key}") or factory in group}
        if not meant:
            known = ", ".join(dict.fromkeys([*_GROUPS, *(own.removeprefix("geo_") for own in factories)]))
            raise GeosocialError(f"the pipeline has no component {name!r}; choose from {known}")
        found |= meant
    return found
