import json
import math
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from tempfile import TemporaryFile
from typing import IO

import pandas as pd

from spacy_geosocial.cli.trends.inputs import pipeline_for, series_of
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.bilinear import BEN, BGGR, BGL, LEN, Explanation, explain_series, weightiest_posts
from spacy_geosocial.trends.bilinear.explanation import check_evaluation
from spacy_geosocial.trends.bilinear.groups import groups_in_posts, groups_in_table
from spacy_geosocial.trends.bilinear.plot import explanation_figure
from spacy_geosocial.trends.bilinear.voices import groups_named_by
from spacy_geosocial.trends.counting import count_terms
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.regions import region_finder
from spacy_geosocial.trends.rolling import score_lines, scores
from spacy_geosocial.trends.terms import sections_for

MOST_SHOWN = 6
_MODELS = {"len": LEN, "ben": BEN, "bgl": BGL, "bggr": BGGR}
_SETTINGS = ("alpha", "past", "delay", "first", "most_posts", "contacts", "groups", "group_column", "own_groups")


def bilinear(args: Namespace) -> None:
    method, group_of = _method(args), _groups(args)
    check_evaluation(args.delay, args.first)
    series = series_of(args, several=True)
    settings = {name: getattr(args, name) for name in _SETTINGS} | {"method": method}
    needs, parts = sections_for(args.terms, args.regions), ("authors", "words", "posts")
    # The posts are needed again once the weights are known, and a stream can be read only once.
    with Run(args, settings, needs, parts) as run, TemporaryFile("w+", encoding="utf-8") as kept:
        nlp, region = pipeline_for(args, args.terms), itemgetter("group")
        counts = count_terms(_keeping(run.job.records(), group_of, kept), series.periods, args.terms, region, True, nlp)
        if counts.undated:
            run.warn(f"{counts.undated:,} posts have no time, and are left out")
        if any(counts.regions) and not counts.regions[0]:
            run.say(f"{counts.only(region='').posts().sum():,} posts are in no group, so their authors stand alone")
        model = _MODELS[method](args.alpha)
        if args.own_groups:
            model.set_params(output_groups=groups_named_by(series.values, counts.regions))
        found = explain_series(counts, series.values, model, past=args.past, delay=args.delay, first=args.first)
        kept.seek(0)
        run.table(pd.concat([found.rolled, found.estimates]))
        run.table(found.authors, "authors")
        run.table(found.words, "words")
        run.posts_table(weightiest_posts(found, map(json.loads, kept), args.terms, region, args.most_posts, nlp))
        run.plot(explanation_figure(found))
        rolled = dict(list(found.rolled.groupby("series", sort=False)))
        run.results["uses_past"], run.results["alphas"] = found.uses_past, found.model.alpha_.tolist()
        run.results["scores"] = {name: scores(rows).to_dict("index") for name, rows in rolled.items()}
        run.show(line for name, rows in rolled.items() for line in _lines(found, name, rows))


def _method(args: Namespace) -> str:
    has_groups = bool(args.groups or args.group_column or args.regions)
    if args.regions and (args.groups or args.group_column):
        raise GeosocialError("groups come from --regions, or from --groups and --group-column, and not from both")
    if not has_groups and (args.method == "bggr" or args.own_groups):
        raise GeosocialError("BGGR needs groups: give --regions, --groups or --group-column")
    if has_groups and args.method not in (None, "bggr"):
        raise GeosocialError(f"groups are for --method bggr, and {args.method} takes none")
    if args.alpha is not None and not 0 < args.alpha < math.inf:
        raise GeosocialError("--alpha must be above 0, such as 0.2")
    if args.most_posts < 0:
        raise GeosocialError("--most-posts must be 0 or more")
    return args.method or ("bggr" if has_groups else "bgl")


def _groups(args: Namespace) -> Callable[[Annotated], str]:
    if args.groups:
        return groups_in_table(args.groups, args.group_column, args.groups_encoding)
    if args.group_column:
        return groups_in_posts(args.group_column)
    return region_finder(args.regions) if args.regions else lambda _: ""


def _keeping(records: Iterable[Annotated], group_of: Callable[[Annotated], str], file: IO[str]) -> Iterator[Annotated]:
    for record in records:
        brief = {name: record.get(name) for name in ("id", "time", "author", "author_id", "text", "analysis")}
        brief["group"] = group_of(record)
        file.write(json.dumps(brief) + "\n")
        yield brief


def _lines(found: Explanation, name: str, rolled: pd.DataFrame) -> Iterator[str]:
    yield f"# {name}"
    yield from score_lines(rolled)
    compared = scores(rolled.assign(last_value=rolled["own_past"]))
    rmse, removed = compared.loc["last value", "rmse"], compared.loc["model", "error_removed"]
    if math.isfinite(removed):
        change = f"{abs(removed):.1f}% {'lower' if removed > 0 else 'higher'}" if round(removed, 1) else "the same"
        yield f"The series' own past alone has an RMSE of {rmse:.4g}; the model's is {change}."
    words, authors = (table[table["series"] == name].head(MOST_SHOWN) for table in (found.words, found.authors))
    if words.empty:
        if (alpha := found.model.alpha) is None:
            yield "No words helped on held-out periods, so none has a weight; a low --alpha, such as 0.1, lets some in."
        else:
            yield f"No word has a weight at --alpha {alpha:g}; a lower one may let some in."
    for kind, table in (("word", words), ("author", authors)) if len(words) else ():
        signed = (f"{'+' if row['influence'] > 0 else '-'}{row[kind] or '(unknown)'}" for _, row in table.iterrows())
        yield f"{kind.capitalize()}s: {', '.join(signed)}"
    for period, row in found.estimates[found.estimates["series"] == name].tail(1).iterrows():
        interval = f" ({row['low']:.4g} to {row['high']:.4g})" * math.isfinite(row["low"])
        yield f"Estimate for {label(period)}: {row['expected']:.4g}{interval}"
