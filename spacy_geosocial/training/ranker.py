"""Trains the resolver's ranker on IDRISI-D and on invented cases."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacy_geosocial.files import whole_text_file
from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.area import Area
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.places.candidates import unlisted_traits
from spacy_geosocial.places.context import Author, Context, Mention, Name
from spacy_geosocial.places.ranker import Ranker, features
from spacy_geosocial.places.relations import read_locatives
from spacy_geosocial.places.resolution import SURE
from spacy_geosocial.run.area import area_of
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.ranker_fit import FIRST_GUESS, Case, fit
from spacy_geosocial.training.ranker_simulation import Simulation

IDRISI_D = "idrisi-d/*/train.jsonl"
RIGHT_KM = 80.0
LABEL_NOISE = 0.02
SIMULATED_CASES = 40_000
SIMULATED_WEIGHT = 0.3
ROUNDS = 2  # what another mention may mean comes from the round before
SEED = 0


class Resolved(NamedTuple):
    mentions: list[Mention]
    answers: list[Place]


def read_event(path: Path, banned: set[str]) -> Iterator[Resolved]:
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text, answers = record["text"], {}
            for mention in record["location_mentions"] if fingerprint(text) not in banned else ():
                # Some offsets are a few characters late.
                if (start := text.find(mention["text"], max(mention["start_offset"] - 4, 0))) >= 0:
                    answers[start, start + len(mention["text"])] = _answer(mention["osm_json"])
            if extents := sorted(answers):
                names = (Name(text[start:end]) for start, end in extents)
                mentions = [
                    Mention(name, container=at.container)
                    for name, at in zip(names, read_locatives(text, extents), strict=True)
                ]
                yield Resolved(mentions, [answers[extent] for extent in extents])


def _answer(record: dict[str, Any]) -> Place:
    is_county = "county" in record["display_name"].partition(",")[0].lower()
    kind = {4: "country", 8: "region"}.get(record["place_rank"], "district" if is_county else "city")
    country = record["address"].get("country_code", "").upper() or None
    return Place("", "", kind, country, None, None, float(record["lat"]), float(record["lon"]), 0.0)


def is_right(place: Place, answer: Place) -> bool:
    km = distance_km(place.lat, place.lon, answer.lat, answer.lon)
    if answer.kind == place.kind == "country":
        return place.country == answer.country or km < RIGHT_KM
    if answer.kind == "region" and not place.is_area:
        return False
    return km < max(RIGHT_KM, place.radius_km * place.is_area)


def right_ones(places: list[Place], answer: Place) -> list[bool]:
    """A region is easier to hit than a town, so where one of the answer's own kind fits, only that is right."""
    fitting = [is_right(place, answer) for place in places]
    alike = [fits and place.kind == answer.kind for fits, place in zip(fitting, places, strict=True)]
    return alike if any(alike) else fitting


def real_cases(posts: list[Resolved], ranker: Ranker, area: Area | None) -> Iterator[Case]:
    context = Context(Atlas(), ranker, area)
    # An event's own name is in most of its posts, and would drown the rest.
    counts = Counter(key_of(mention.name.text) for post in posts for mention in post.mentions)
    for mentions, answers in posts:
        for mention, evidence, answer in zip(mentions, context.evidence(mentions, Author()), answers, strict=True):
            found, options = context.options(mention.name)
            if found:
                rows = features(found, options.places, unlisted_traits(mention.name.text), area)
                right = right_ones(options.places, answer)
                weight = counts[key_of(mention.name.text)] ** -0.25 / 2
                yield Case(options, rows, np.zeros(len(rows)), evidence, [*right, not any(right)], weight, LABEL_NOISE)


def event_area(posts: list[Resolved], ranker: Ranker) -> Area | None:
    context = Context(Atlas(), ranker, None)
    options = ([context.options(mention.name)[1] for mention in post.mentions] for post in posts)
    sure = ([each.places[0] for each in own if each.places and each.chances[0] > SURE] for own in options)
    return area_of(world(), list(filter(None, sure)))


def train(events: Iterable[list[Resolved]]) -> dict[str, float]:
    """Each event is seen with no area, and with the one that the commands would learn."""
    events, weights = list(events), FIRST_GUESS
    for _ in range(ROUNDS):
        ranker = Ranker(weights)
        simulation = Simulation(world(), Context(Atlas(), ranker, None), SEED)
        cases = list(simulation.cases(SIMULATED_CASES, SIMULATED_WEIGHT))
        for posts in events:
            cases += [*real_cases(posts, ranker, None), *real_cases(posts, ranker, event_area(posts, ranker))]
        weights = fit(cases)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("held_out", type=Path, help="the fingerprints of the posts to leave out")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    banned = set(args.held_out.read_text(encoding="utf-8").split())
    weights = train(list(read_event(path, banned)) for path in sorted(args.assets.glob(IDRISI_D)))
    with whole_text_file(args.output) as file:
        file.write(json.dumps(weights, indent=0) + "\n")


if __name__ == "__main__":
    main()
