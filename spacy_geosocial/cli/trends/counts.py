from argparse import Namespace

import pandas as pd

from spacy_geosocial.cli.trends.inputs import counts_of, periods_of
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.plots import draw_lines, new_figure
from spacy_geosocial.trends.terms import kinds_in, sections_for, term_meant, typed_term

MOST_PLOTTED = 8


def counts(args: Namespace) -> None:
    names = _with_places_whole(args.only)
    kinds, periods = sorted({typed_term(name)[0] for name in names}) or kinds_in(args.terms), periods_of(args)
    settings = {"terms": kinds, "authors": args.authors, "only": args.only, "least": args.least}
    with Run(args, settings, sections_for(kinds, args.regions), ["periods"]) as run:
        found = counts_of(run, periods, kinds, args.regions, args.authors)
        totals = dict(zip(found.terms, found.totals(), strict=True)) if names else {}
        found = found.only([term_meant(name, totals) for name in names] or found.commonest(least=args.least))
        if not found.terms:
            raise GeosocialError(f"no term is in {args.least} posts or more: lower --least, or choose other --terms")
        if unseen := [term for term, total in zip(found.terms, found.totals(), strict=True) if not total]:
            run.warn(f"no post holds {', '.join(map(repr, unseen))}")
        if args.regions and not any(found.regions):
            run.warn("no post has a geotag or names a place, so there are no regions")
        run.table(_table(found, args))
        run.table(found.posts().to_frame(), "periods")
        shown = found.terms[:MOST_PLOTTED]
        figure, (above, below) = new_figure(2)
        draw_lines(above, 100 * found.shares(shown))
        draw_lines(below, found.posts().to_frame())
        above.set_ylabel("% of the posts")
        below.set_ylabel(f"posts in the {periods.unit}")
        run.plot(figure)
        leading = (f"{term} ({total:,})" for term, total in zip(shown, found.totals(), strict=False))
        run.show([f"{found}: {', '.join(leading)}"])


def _with_places_whole(names: list[list[str]]) -> list[str]:
    """The name of a place has commas of its own, so it takes a flag to itself."""
    return [name for given in names for name in ([", ".join(given)] if given[0][:6].lower() == "place:" else given)]


def _table(found: Counts, args: Namespace) -> pd.DataFrame:
    table = found.table(zeros=bool(args.only))
    if args.only and not args.regions and not args.authors:
        # So that it can be read as a series, with a period that has no posts left empty.
        grid = pd.MultiIndex.from_product([found.index, found.terms], names=["period", "term"])
        table = table.set_index("term", append=True).reindex(grid).reset_index("term").fillna({"posts": 0})
        table = table.astype({"holding": "Int64", "posts": int})
    return table.drop(columns=["region"] * (not args.regions) + ["author"] * (not args.authors))
