from argparse import ArgumentParser, ArgumentTypeError

from spacy_geosocial.cli.flags.posts import add_post_flags

SUMMARY = "write a short summary of each class, place or period"
PARTS = ("class", "place", "district", "region", "country", "hour", "day", "week", "month", "all")


def add_flags(command: ArgumentParser) -> None:
    add_post_flags(command, "a .txt or .json file (default: standard output)", required=False)
    summary = f"what gets a summary of its own, with commas between: {', '.join(PARTS)} (default: class)"
    command.add_argument("--per", type=_parts, default=["class"], metavar="PART", help=summary)
    command.add_argument("--words", type=int, default=200, metavar="N", help="for each summary (default: 200)")
    command.add_argument("--most-places", type=int, default=20, metavar="N", help="with --per place (default: 20)")
    command.add_argument("--method", choices=("abstractive", "extractive"), default="abstractive")
    command.add_argument("--seconds", type=float, default=3.0, help="the solver's time for each summary (default: 3)")
    command.add_argument("--format", choices=("text", "json"), help="default: by the output's name")
    command.add_argument("--contacts", action="store_true", help="leave phone numbers, e-mail addresses and handles in")


def _parts(text: str) -> list[str]:
    parts = list(dict.fromkeys(text.lower().replace(",", " ").split()))
    if not parts or not set(parts) <= set(PARTS):
        raise ArgumentTypeError(f"choose from {', '.join(PARTS)}")
    return parts
