from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.posts import add_post_flags
from spacy_geosocial.lists import comma_separated

SUMMARY = "count the authors by where they live, and map the counts"
METHODS = (
    "combined geotags profile named-places local-words language-model tfidf backstrom propagation hybrid neural"
).split()


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, "a .csv file, for the counts by area")
    command.set_defaults(action="users")
    summary = "the map: a .png, .svg or .pdf file (default: the table's name, as .png)"
    command.add_argument("--plot", metavar="FILE", help=summary)

    group = command.add_argument_group("evidence")
    summary = f"one of {', '.join(METHODS)} (default: combined)"
    group.add_argument("--method", type=str.lower, choices=METHODS, default="combined", metavar="NAME", help=summary)
    group.add_argument("--homes", type=Path, metavar="FILE", help="homes that you know: a table of user, lat and lon")
    group.add_argument("--ties", type=Path, metavar="FILE", help="more ties: a table of user, friend and perhaps count")

    group = command.add_argument_group("the counts")
    levels, summary = ("town", "district", "region", "country"), "the areas to count by (default: region)"
    group.add_argument("--per", type=str.lower, choices=levels, default="region", help=summary)
    summary = "an area with fewer users is hidden (default: 10)"
    group.add_argument("--min-count", type=int, default=10, metavar="N", help=summary)
    summary = "a user who is less likely than this to live in an area is not counted there (default: 0.5)"
    group.add_argument("--min-confidence", type=float, default=0.5, metavar="P", help=summary)

    group = command.add_argument_group("a row for each user")
    group.add_argument("--per-user", action="store_true", help="write OUTPUT.users.csv too, under pseudonyms")
    names = group.add_mutually_exclusive_group()
    summary = "a secret of 32 bytes or more, to get the same pseudonyms in each run (default: new ones)"
    names.add_argument("--key", type=Path, metavar="FILE", help=summary)
    names.add_argument("--ids", action="store_true", help="name the users by their own ids")

    group = command.add_argument_group("evaluation")
    summary = "score the method on known homes that are held out, in OUTPUT.evaluation.csv"
    group.add_argument("--evaluate", action="store_true", help=summary)
    summary = "score these methods too; all is every one but geotags and neural"
    group.add_argument("--compare", action="extend", type=comma_separated, default=[], metavar="NAMES", help=summary)
    summary = "the share of the known homes to hold out (default: 0.2)"
    group.add_argument("--held-out", type=float, default=0.2, metavar="SHARE", help=summary)
