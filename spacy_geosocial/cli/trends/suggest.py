from argparse import Namespace
from dataclasses import fields

from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.posts import ReadOptions, read_posts
from spacy_geosocial.trends.suggesting.evaluation import held_out_ranks, rank_scores
from spacy_geosocial.trends.suggesting.plot import matches_figure, suggestions_figure
from spacy_geosocial.trends.suggesting.suggester import HashtagSuggester

MOST_SHOWN = 10


def suggest(args: Namespace) -> None:
    is_asked = bool(args.text or args.wanted)
    asked = {"for": args.wanted and args.wanted.name, "at": args.at, "top": args.top}
    with Run(args, {"least": args.least, **(asked if is_asked else {"held_out": args.held_out})}, []) as run:
        (_suggest if is_asked else _test)(run, args)


def _suggest(run: Run, args: Namespace) -> None:
    options = ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
    posts = args.text or read_posts(args.wanted, options)
    suggester = HashtagSuggester(args.least, args.timezone).fit(run.job.records())
    if not suggester.prior_.has_forecasts:
        run.warn("the posts cover too few hours for a forecast, so the prior is each hashtag's frequency")
    found = suggester.suggest(posts, args.top, args.at)
    run.table(found)
    run.plot(suggestions_figure(found))
    for number, rows in found.groupby((found["rank"] == 1).cumsum()):
        if number > MOST_SHOWN:
            break
        run.show([f"{rows['post'].iloc[0]}: {' '.join(rows['hashtag'])}"])


def _test(run: Run, args: Namespace) -> None:
    ranks = held_out_ranks(run.job.records(), args.held_out, least=args.least, timezone=args.timezone)
    scores = rank_scores(ranks)
    run.table(scores)
    run.plot(matches_figure(ranks))
    run.results["held_out_from"] = ranks.index.min()
    run.show(scores.rename_axis(None).to_string().splitlines())
