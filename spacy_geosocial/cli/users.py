from argparse import Namespace

from spacy_geosocial.cli.trends.output import Run
from spacy_geosocial.cli.users_tables import read_homes, read_ties
from spacy_geosocial.errors import GeosocialError, needing_extra
from spacy_geosocial.users import Authors, Locator, count_homes, evaluate, user_rows
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.drawing import draw_counts
from spacy_geosocial.users.evaluation import check_share
from spacy_geosocial.users.methods import METHODS
from spacy_geosocial.users.privacy import check_counting, check_key

SHOWN_AREAS = 10


def users(args: Namespace) -> None:
    check_counting(args.per, args.min_count, args.min_confidence)
    check_share(args.held_out)
    if (args.ids or args.key) and not args.per_user:
        raise GeosocialError("--ids and --key are for the row of each user: give --per-user too")
    key = check_key(args.key.read_bytes().strip()) if args.key else None
    locator, compared = _locator(args.method), _compared(args)
    settings = {name: getattr(args, name) for name in ("method", "min_count", "min_confidence", "homes", "ties")}
    settings["per_user"] = args.per_user and ("ids" if args.ids else "pseudonyms")
    settings |= {"held_out": args.held_out} if compared else {}
    parts = ["users"] * args.per_user + ["evaluation"] * bool(compared)
    with Run(args, settings, needs=(), parts=parts) as run:
        authors = _authors(run)
        crowd = Crowd(authors.users())
        if at_sea := crowd.given_far_from_towns():
            run.warn(
                f"{at_sea:,} homes in {args.homes} are far from any town and are ignored: are lat and lon swapped?"
            )
        run.say(f"placing {len(authors.ids):,} authors")
        if compared:
            scores = evaluate(crowd, compared, args.held_out).round(3).round({"mean_km": 1, "median_km": 1})
            run.table(scores, "evaluation")
            run.show([*scores.to_string(index_names=False, na_rep="-").splitlines(), ""])
        homes = locator.fit(crowd).locate(crowd[: len(authors.ids)])
        counts = count_homes(map(homes.get, authors.ids), args.per, args.min_count, args.min_confidence)
        # Nothing below may tell how many were placed: less the areas that are shown, that gives the hidden ones.
        run.table(counts)
        run.plot(draw_counts(counts, f"Authors by {args.per}"))
        if args.per_user:
            run.table(user_rows(homes, key, args.ids), "users")
        if len(counts) == 1:
            run.warn(f"no {args.per} can be shown: each needs {args.min_count} users who are placed with confidence")
        run.show(f"{area.users:>9,}  {area.name}" for area in counts[:-1].head(SHOWN_AREAS).itertuples())


def _authors(run: Run) -> Authors:
    args = run.args
    # Before the posts, so that a fault in one of these is found at once.
    homes = read_homes(args.homes, args.encoding) if args.homes else {}
    ties = read_ties(args.ties, args.encoding) if args.ties else []
    authors = Authors(run.job.records())
    for name, home in homes.items():
        authors.give_home(name, home)
    for tie in ties:
        authors.give_tie(*tie)
    for path, names in ((args.homes, homes), (args.ties, (name for tie in ties for name in tie[:2]))):
        if path and set(authors.ids).isdisjoint(map(authors.id_of, names)):
            run.warn(f"no user in {path} is an author of the posts, by id or by handle")
    if authors.unsigned:
        run.warn(f"{authors.unsigned:,} posts have no author, and are left out")
    return authors


def _compared(args: Namespace) -> dict[str, Locator]:
    names = [args.method] if args.evaluate or args.compare else []
    for name in map(str.lower, args.compare):
        names += [other for other in METHODS if other != "geotags"] if name == "all" else [name]
    return {name: _locator(name) for name in names}


def _locator(name: str) -> Locator:
    if name in METHODS:
        return METHODS[name]()
    if name != "neural":
        raise GeosocialError(f"there is no method {name!r}; choose from {', '.join(METHODS)}, neural")
    with needing_extra("transformers", "the neural method"):
        from spacy_geosocial.training.homes import NeuralLocator
    return NeuralLocator()
