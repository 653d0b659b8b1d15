"""From a command's flags to the work that it does on each batch."""

from argparse import Namespace
from collections.abc import Callable, Collection
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.gazetteer.atlas import atlas_of
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts.writers import Writer
from spacy_geosocial.run import Filters, choose_components
from spacy_geosocial.run.components import keep_for, makes
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.run.work import Work

_FILTERS = ("within", "by", "keywords", "hashtags", "classes", "languages", "since", "until", "timezone", "originals")


def chosen_filters(args: Namespace) -> dict[str, Any]:
    return {name: value for name in _FILTERS if (value := getattr(args, name)) not in (None, False, [])}


def chosen_work(
    args: Namespace, needs: Collection[str] | None, writer: Writer | None, input_has: Callable[[str], bool]
) -> Work:
    """`input_has` tells whether the posts may bring a section with them."""
    if args.by and not args.within:
        raise GeosocialError("--by says how --in is matched: give --in AREA too")
    filters = Filters(**chosen_filters(args))
    nlp = load_pipeline(args.model or "fast", args.gazetteer)
    work = Work(nlp, filters, args.corrections and Corrections.read(args.corrections, atlas_of(nlp)), writer)
    if needs is not None:
        needs = {*needs, *filters.needs}
        keep_for(nlp, needs)
        work.needs = None if args.model else {section for section in needs if makes(nlp, section)}
    choose_components(nlp, getattr(args, "components", ()), getattr(args, "skip", ()))
    for section in filters.needs:
        if not (makes(nlp, section) or input_has(section)):
            raise GeosocialError(f"the filters need the posts' {section}, and no component that runs gives them")
    if args.area is not None:
        if not (resolver := resolver_of(nlp)):
            raise GeosocialError("--area is for geo_resolver, which is not among the components that run")
        resolver.area = args.area
        work.settings["area"] = resolver.area or WORLD
    if args.gazetteer:
        work.settings["gazetteers"] = atlas_of(nlp).region_names
    return work
