from argparse import Namespace
from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure
from tqdm import tqdm

from spacy_geosocial.cli.trends.inputs import counts_of, series_of
from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.run.pipeline import load_pipeline
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.nowcasting import Nowcaster, reference_terms
from spacy_geosocial.trends.nowcasting.references import read_reference
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.plots import BLUE, draw_estimates, draw_weights, new_figure
from spacy_geosocial.trends.rolling import COLUMNS, check_steps, score_lines, scores
from spacy_geosocial.trends.terms import needs_docs, sections_for

MOST_SHOWN, MOST_PLOTTED = 6, 12
_REASONS = ["part", "kind", "effect", "score", "before"]
_COMPARED = ("expected", "own_past")
FEW_POSTS = 0.25  # of the usual number


def nowcast(args: Namespace) -> None:
    check_steps(args.every, args.delay)
    series, candidates = series_of(args), _candidates(args)
    settings = {name: getattr(args, name) for name in ("method", "reference", "reference_encoding", "delay", "every")}
    with Run(args, settings, sections_for(args.terms), ["terms"]) as run:
        counts, target = counts_of(run, series.periods, args.terms), series.values.iloc[:, 0]
        nowcaster = Nowcaster(counts, target, args.method, candidates)
        rolled, estimates = _evaluation(run, nowcaster), nowcaster.estimates().dropna()
        if args.method == "blend":
            rolled["own_past"] = _evaluation(run, Nowcaster(counts.only([]), target))["expected"]
        explained = _last_estimated(rolled, estimates, args.delay)
        reasons = nowcaster.reasons(explained) if explained else pd.DataFrame(columns=_REASONS).set_index("part")
        table = pd.concat([part for part in (rolled, estimates) if len(part)] or [rolled]).sort_index()
        table = table.reindex(columns=rolled.columns).assign(posts=counts.posts().reindex(table.index))
        run.table(table.rename_axis("period"))
        run.table(reasons, "terms")
        effects = reasons.loc[reasons["kind"] == "term", "effect"]
        shown = table.reindex(counts.index).assign(actual=target)
        run.plot(_figure(shown, str(target.name), estimates.tail(1), effects, explained))
        run.results["scores"] = scores(rolled).to_dict("index")
        run.show([*score_lines(rolled), *_worth_of_terms(rolled), *_estimate_lines(estimates, effects, explained)])
        for warning in _warnings(counts, target, estimates):
            run.warn(warning)


def _candidates(args: Namespace) -> set[str] | None:
    if not args.reference:
        return None
    texts = [read_reference(path, args.reference_encoding) for path in args.reference]
    needs_pipeline = needs_docs(args.terms) or sections_for(args.terms)
    nlp = load_pipeline(args.model or "fast", args.gazetteer) if needs_pipeline else None
    if not (candidates := reference_terms(texts, args.terms, nlp)):
        raise GeosocialError("the reference texts hold no terms of these kinds")
    return candidates


def _evaluation(run: Run, nowcaster: Nowcaster) -> pd.DataFrame:
    args = run.args
    if not nowcaster.can_evaluate(args.delay):
        return pd.DataFrame(index=pd.DatetimeIndex([]), columns=COLUMNS, dtype=float)
    with tqdm(desc="evaluating", unit=" fits", delay=1, leave=False, disable=args.quiet or None) as bar:
        return nowcaster.evaluate(args.delay, args.every, bar.update)


def _last_estimated(rolled: pd.DataFrame, estimates: pd.DataFrame, delay: int) -> pd.Timestamp | None:
    """Reasons for a period with a value rest on the value just before, so they suit only that evaluation."""
    return max([*estimates.index, *rolled.dropna(subset="expected").index[: None if delay == 1 else 0]], default=None)


def _worth_of_terms(rolled: pd.DataFrame) -> Iterator[str]:
    """The series' own past may be all that beats the baselines."""
    if "own_past" in rolled:
        with_terms, without = (scores(rolled.assign(expected=rolled[name])).loc["model"] for name in _COMPARED)
        if pd.notna(without["error_removed"]):
            verdict = "" if with_terms["rmse"] < 0.98 * without["rmse"] else " The terms add little or nothing."
            yield f"The series' own past and the calendar alone remove {without['error_removed']:.1f}%.{verdict}"


def _estimate_lines(estimates: pd.DataFrame, effects: pd.Series, explained: pd.Timestamp | None) -> Iterator[str]:
    for period, (expected, low, high) in estimates.tail(MOST_SHOWN).iterrows():
        yield f"Estimate for {label(period)}: {expected:.4g} ({low:.4g} to {high:.4g})"
    if explained:
        terms = ", ".join(f"{term} {effect:+.3g}" for term, effect in effects.head(MOST_SHOWN).items())
        yield f"Terms behind {label(explained)}: {terms or 'none'}"


def _warnings(counts: Counts, target: pd.Series, estimates: pd.DataFrame) -> Iterator[str]:
    posts, last = counts.posts(), counts.index[-1]
    usual = posts[posts > 0].median()
    if last in target.dropna().index:
        yield f"the series already has a value for {label(last)}, the last period of the posts"
    elif last not in estimates.index:
        yield f"the last period of the posts, {label(last)}, is too far from the series' values for an estimate"
    elif posts[last] < FEW_POSTS * usual:
        yield f"{label(last)} has {posts[last]:,} posts, against a usual {usual:,.0f}, so its estimate is less sure"


def _figure(
    table: pd.DataFrame, title: str, latest: pd.DataFrame, effects: pd.Series, explained: pd.Timestamp | None
) -> Figure:
    figure, axes = new_figure(1 + bool(len(effects)), title)
    draw_estimates(axes[0], table.loc[table[COLUMNS].first_valid_index() : table[COLUMNS].last_valid_index()])
    for period, (expected, low, high) in latest.iterrows():
        axes[0].errorbar([period], [expected], [[expected - low], [high - expected]], fmt="o", color=BLUE, capsize=3)
    if len(effects):
        draw_weights(axes[1], effects.head(MOST_PLOTTED))
        axes[1].set_xlabel(f"what each term adds to the estimate for {label(explained)}")
    return figure
