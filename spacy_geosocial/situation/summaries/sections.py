"""A collection in parts, by class, place and period, with a summary of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import product
from typing import Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.summarizer import Summarizer
from spacy_geosocial.situation.summaries.summary import Summary

PLACE_PARTS = ("place", "district", "region", "country")
PERIODS: dict[str, Callable[[datetime], str]] = {
    "hour": lambda time: f"{time:%Y-%m-%d %H}:00",
    "day": lambda time: f"{time:%Y-%m-%d}",
    "week": lambda time: f"week of {time - timedelta(time.weekday()):%Y-%m-%d}",
    "month": lambda time: f"{time:%Y-%m}",
}
NO_TIME, NO_PLACE, OTHER_PLACES = "no time", "no place", "other places"


class Section(NamedTuple):
    part: dict[str, str]  # such as {"day": "2026-06-14", "class": "injured_dead"}
    posts: list[Digest]  # what the summary's positions refer to
    counts: dict[str, int]
    summary: Summary


def sections_of(
    digests: Sequence[Digest],
    per: Sequence[str],
    zone: tzinfo = UTC,
    most_places: int = 20,
    skipped: Collection[str] = (),
    **settings: Any,
) -> Iterator[Section]:
    """By period, then place, then class. A post is in the section of each place that it names.

    The `skipped` classes are counted, and get no sentences.
    """
    period, level = check_parts(per, most_places)
    periods: dict[str, list[Digest]] = defaultdict(list)
    for digest in digests:
        periods[PERIODS[period](digest.time.astimezone(zone)) if period and digest.time else NO_TIME].append(digest)
    counts = Counter(name for digest in digests for name in _names(digest, level)) if level else Counter[str]()
    ranks = {name: rank for rank, (name, _) in enumerate(counts.most_common(most_places))}
    classes = {name: rank for rank, name in enumerate(CLASSES)}
    # A period is summarised as it stood then, so its figures are checked only against its own.
    for when, posts in sorted(periods.items(), key=lambda pair: (pair[0] == NO_TIME, pair[0])):
        summarizer = Summarizer(posts)
        leaders = summarizer.leaders
        members: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, digest in enumerate(posts):
            names = {name if name in ranks else OTHER_PLACES for name in _names(digest, level)} or {NO_PLACE}
            # Copies go with their original, or one report could stand under two classes.
            for key in product(names, [posts[leaders[position]].label if "class" in per else ""]):
                members[key].append(position)
        for where, label in sorted(
            members, key=lambda key: (ranks.get(key[0], len(ranks)), key[0], classes.get(key[1], 0), key[1])
        ):
            among = members[where, label]
            part = {period: when, level: where, "class" if "class" in per else None: label}
            sizes = {
                "posts": len(among),
                "distinct": len({leaders[post] for post in among}),
                "other_languages": sum(not posts[leaders[post]].is_english for post in among),
            }
            wanted = [post for post in among if posts[leaders[post]].label not in skipped]
            sizes["not_related"] = len(among) - len(wanted)
            summary = summarizer.summary(among=wanted, **settings)
            yield Section({name: value for name, value in part.items() if name}, posts, sizes, summary)


def check_parts(per: Sequence[str], most_places: int) -> tuple[str | None, str | None]:
    """The period and the level of place, where they are asked for."""
    if most_places < 1:
        raise GeosocialError(f"most places is {most_places}, but must be 1 or more")
    if "all" in per and len(per) > 1:
        raise GeosocialError("a summary per all is of all the posts, and takes no other part")
    return _one_of(per, PERIODS), _one_of(per, PLACE_PARTS)


def _one_of(per: Sequence[str], choices: Iterable[str]) -> str | None:
    chosen = [part for part in per if part in choices]
    if chosen[1:]:
        raise GeosocialError(f"a summary can be per {chosen[0]} or per {chosen[1]}, but not both")
    return chosen[0] if chosen else None


def _names(digest: Digest, level: str | None) -> list[str]:
    names = (place_name(mention.place, level) for mention in digest.places if mention.place and level)
    return list(dict.fromkeys(filter(None, names)))


def place_name(place: Place, level: str | None) -> str | None:
    """With what holds it, which tells namesakes apart."""
    country = world().country(place.country) if place.country else None
    names = {"district": place.district, "region": place.region, "country": country and country.name}
    names = {"place": place.name, **names, **({place.kind: place.name} if place.kind in names else {})}
    wanted = ["place", "region", "country"] if level == "place" else PLACE_PARTS[PLACE_PARTS.index(level) :]
    return ", ".join(dict.fromkeys(filter(None, map(names.get, wanted)))) if names[wanted[0]] else None
