"""The flags that choose posts."""

from argparse import ArgumentParser

from spacy_geosocial.lists import comma_separated


def add_filter_flags(command: ArgumentParser) -> None:
    group = command.add_argument_group(
        "filters",
        "A post must pass every filter. One that is repeated, or given a list with commas, takes any of them.",
    )
    group.add_argument(
        "--in",
        dest="within",
        action="append",
        default=[],
        metavar="AREA",
        help="a name, west,south,east,north, or world for the posts with any location",
    )
    group.add_argument(
        "--by",
        choices=("geotag", "mentions", "either", "both"),
        help="what must lie in that area: the geotag, a place that is mentioned, either (the default) or both",
    )
    for flag, dest, metavar, summary in (
        ("--keyword", "keywords", "WORDS", "whole words or phrases, in hashtags too; flood* takes any ending"),
        ("--hashtag", "hashtags", "TAGS", "whole hashtags; a post may have one of these or of the keywords"),
        ("--class", "classes", "NAMES", "such as urgent_needs,infrastructure_damage"),
        ("--language", "languages", "CODES", "such as en,es; guessed where the export does not give it"),
    ):
        group.add_argument(
            flag, dest=dest, action="extend", type=comma_separated, default=[], metavar=metavar, help=summary
        )
    group.add_argument("--since", metavar="TIME", help="such as 2024-03-25 or 2024-03-25T14:30")
    group.add_argument("--until", metavar="TIME", help="up to this time, or to the end of this day")
    group.add_argument(
        "--timezone", metavar="ZONE", help="the time zone that you use, such as Asia/Manila (default: UTC)"
    )
    group.add_argument("--originals", action="store_true", help="leave out reposts")
