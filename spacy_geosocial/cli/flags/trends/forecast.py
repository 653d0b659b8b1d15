from argparse import ArgumentParser

from spacy_geosocial.cli.flags.rhythms import add_source_flags
from spacy_geosocial.lists import comma_separated

SUMMARY = "forecast the counts of hashtags, places or classes, or a series of your own"


def add_flags(command: ArgumentParser) -> None:
    add_source_flags(command, "hashtags")
    summary = (
        "only these, such as #flood,class:urgent_needs or place:Houston; it may be repeated (default: the top terms)"
    )
    command.add_argument("--only", type=terms, action="extend", default=[], metavar="TERMS", help=summary)
    command.add_argument("--top", type=int, default=5, metavar="N", help="the number of commonest terms (default: 5)")
    group = command.add_argument_group("the forecast")
    summary = "the periods to forecast (default: 24 hours, or 7 longer periods)"
    group.add_argument("--steps", type=int, metavar="N", help=summary)
    summary = "any of constant, linear, squared_exponential, periodic, periodic_spikes (default: all)"
    group.add_argument("--kernels", type=comma_separated, metavar="NAMES", help=summary)
    group.add_argument("--best-kernel", dest="combine", action="store_false", help="use one kernel, and not a sum")
    summary = "the lengths of its rhythms, such as 12h,7D, or in periods (default: searched for)"
    group.add_argument("--every", type=comma_separated, metavar="LENGTHS", help=summary)


def terms(text: str) -> list[str]:
    """A place's name has commas of its own."""
    return [text] if text.lower().startswith("place:") else comma_separated(text)
