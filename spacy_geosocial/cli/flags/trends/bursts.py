from argparse import ArgumentParser

from spacy_geosocial.cli.flags.rhythms import add_source_flags

SUMMARY = "list the hashtags, places and classes that stand far above their forecast"


def add_flags(command: ArgumentParser) -> None:
    add_source_flags(command, "hashtags,places,classes")
    group = command.add_argument_group("the bursts")
    group.add_argument("--last", type=int, metavar="N", help="watch only so many last periods (default: all)")
    summary = "how many chance may raise, over all series, in a day of hours or a week of days (default: 0.05)"
    group.add_argument("--false-alarms", type=float, default=0.05, metavar="RATE", help=summary)
    group.add_argument("--least", type=int, default=5, metavar="N", help="the fewest posts in a burst (default: 5)")
    group.add_argument("--ratio", type=float, default=2, help="its least ratio to the forecast (default: 2)")
    summary = "leave phone numbers, e-mail addresses and handles in the text of their posts"
    group.add_argument("--contacts", action="store_true", help=summary)
