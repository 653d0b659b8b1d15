from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from tqdm import tqdm

from spacy_geosocial.cli.trends.inputs import periods_of, pipeline_for
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.cli.trends.rhythms import counted_series, settle_source
from spacy_geosocial.trends.bursting import listing
from spacy_geosocial.trends.bursting.plot import bursts_figure
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.terms import sections_for

MOST_SHOWN = 10


def bursts(args: Namespace) -> None:
    settle_source(args)
    options = {name: getattr(args, name) for name in ("last", "false_alarms", "least", "ratio")}
    progress = partial(tqdm, desc="watching", unit="round", delay=1, leave=False, disable=args.quiet or None)
    needs, parts = (sections_for(args.terms), ["posts"]) if args.inputs else (None, [])
    with Run(args, options | {"contacts": args.contacts}, needs, parts) as run:
        if args.inputs:
            records, nlp = run.job.records(), pipeline_for(args, args.terms)
            found = listing.bursts(records, periods_of(args), args.terms, nlp=nlp, progress=progress, **options)
            run.posts_table(found.posts)
        else:
            found = listing.bursts(counted_series(args), progress=progress, **options)
        run.table(found.table)
        run.plot(bursts_figure(found))
        run.results.update(bursts=len(found.table), periods_watched=len(found.watched))
        if found.undated:
            run.warn(f"{found.undated:,} posts have no time, and are left out")
        run.show(_lines(found))


def _lines(found: listing.Bursts) -> Iterator[str]:
    count, watched = len(found.table), found.watched
    yield f"{count:,} burst{'s' * (count != 1)} from {label(watched[0])} to {label(watched[-1])}"
    for burst in found.table.head(MOST_SHOWN).itertuples():
        when = " to ".join(dict.fromkeys(map(label, (burst.start, burst.end))))
        yield f"{burst.term}: {burst.posts:,} posts against {burst.expected:,.2f}, {when}"
