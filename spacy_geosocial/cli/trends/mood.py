from argparse import Namespace
from collections.abc import Iterator

from spacy_geosocial.cli.trends.inputs import periods_of
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.trends import moods
from spacy_geosocial.trends.moods.lists import bundled_lists, list_files
from spacy_geosocial.trends.moods.plot import mood_figure
from spacy_geosocial.trends.periods import label

MOST_TERMS_SHOWN = 5


def mood(args: Namespace) -> None:
    args.lists = list_files(args.lists)  # so that no output takes the place of one
    lists = moods.read_mood_lists(*args.lists, encoding=args.lists_encoding) if args.lists else bundled_lists()
    options = {name: getattr(args, name) for name in ("negation", "min_posts", "baseline_until", "level")}
    settings = options | {"lists": [file.name for file in args.lists] or "bundled", "labels": lists.labels}
    with Run(args, settings, ["places"] * bool(args.regions), ("hours", "weekdays", "regions", "terms")) as run:
        found = moods.mood(run.job.records(), periods_of(args), region=args.regions, lists=lists, **options)
        run.table(found.by_period)
        run.table(found.by_hour, "hours")
        run.table(found.by_weekday, "weekdays")
        run.table(found.by_region, "regions")
        run.table(found.terms, "terms")
        run.plot(mood_figure(found))
        run.show(_lines(found))
        for warning in _warnings(found, args):
            run.warn(warning)


def _lines(found: moods.Moods) -> Iterator[str]:
    for name, rows in found.by_period.dropna(subset="score").groupby("mood", sort=False):
        terms = found.terms.loc[found.terms["mood"] == name, "term"]
        share = (rows["share"] * rows["posts"]).sum() / rows["posts"].sum()
        # By the lower end, since a period with one post may have any score.
        peak = rows.iloc[rows["low"].argmax()]
        counted = f"{len(terms):,} term{'s' * (len(terms) != 1)}"
        yield f"{name}: {share:.1%} of posts, by {counted} ({', '.join(terms[:MOST_TERMS_SHOWN])})"
        figures = f"{peak['score']:.2f} ({peak['low']:.2f} to {peak['high']:.2f})"
        yield f"  clearest peak {label(peak.name)}: {figures}" if peak["low"] > 0 else "  no period stands out"


def _warnings(found: moods.Moods, args: Namespace) -> Iterator[str]:
    if found.undated:
        yield f"{found.undated:,} posts have no time, and are left out"
    for name in sorted(set(found.by_period["mood"]) - set(found.terms["mood"])):
        yield f"{name} has no score: none of its terms is in {args.min_posts} posts or more"
    if found.by_hour.query("posts > 0").index.nunique() == 1:
        yield "all posts are of one hour, so their times may be dates alone; --input-timezone gives their zone"
    if args.regions and found.by_region.empty:
        yield "no post has a geotag or names a place, so there are no regions"
