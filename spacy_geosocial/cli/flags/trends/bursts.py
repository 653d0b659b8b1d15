from argparse import ArgumentParser

from spacy_geosocial.cli.flags.series import add_period_flags, add_series_flags, add_term_flags, add_trend_flags

SUMMARY = "list the hashtags, places and classes that stand far above their forecast"


def add_flags(command: ArgumentParser) -> None:
    add_trend_flags(command, posts="optional")
    add_period_flags(command, "hour")
    command.set_defaults(per=None)  # a series keeps its own periods unless it is given
    add_term_flags(command, "hashtags,places,classes")
    group = command.add_argument_group("the bursts")
    group.add_argument("--last", type=int, metavar="N", help="watch only so many last periods (default: all)")
    summary = "how many chance may raise, over all series, in a day of hours or a week of days (default: 0.05)"
    group.add_argument("--false-alarms", type=float, default=0.05, metavar="RATE", help=summary)
    group.add_argument("--least", type=int, default=5, metavar="N", help="the fewest posts in a burst (default: 5)")
    group.add_argument("--ratio", type=float, default=2, help="its least ratio to the forecast (default: 2)")
    add_series_flags(command, required=False, several=True)
