"""Scores the estimators of homes, and times them in CPU seconds.

python benchmarks/homes.py accuracy [--geotext FOLDER] [--brightkite FOLDER] [--posts FILE] [--neural]
python benchmarks/homes.py profiles FILE [FILE ...]     # beside Carmen: pip install carmen
python benchmarks/homes.py network [--users 1000000]    # invented users, with ten ties each
python benchmarks/homes.py network --users 100000 --posts 10    # and with texts
"""

import argparse
import gzip
import resource
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.posts import read_posts
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.users import Authors, User, evaluate, locate_users, resolve_profiles
from spacy_geosocial.users.methods import METHODS
from spacy_geosocial.users.profiles.scanning import scanner
from spacy_geosocial.users.towns import km_apart, towns

TIES, KNOWN_SHARE, LOCAL_SHARE, WORDS = 10, 0.1, 0.6, 12


def geotext(folder: Path) -> tuple[list[User], list[str]]:
    """Its test users are held out. Its training users have homes and no texts."""
    rows = [line.split("\t") for line in (folder / "train_coordinates.tsv").read_text("latin1").splitlines()]
    for part in ("dev", "test"):
        lines = gzip.decompress((folder / f"user_info.{part}.gz").read_bytes()).decode("latin1").split("\n")
        rows += (last := [line.split("\t", 3) for line in lines if line])
    users = [User(row[0], "".join(row[3:]).split(" ||| "), home=(float(row[1]), float(row[2]))) for row in rows]
    return users, [row[0] for row in last]


def brightkite(folder: Path) -> tuple[list[User], float]:
    rows = np.loadtxt(folder / "Brightkite_userLocations.txt")
    homes = {int(user): (lat, lon) for user, lat, lon in rows.tolist() if lat and lon}
    lines = (folder / "brightkite_adjacency.txt").read_text("ascii").splitlines()
    return [User(user, friends=line.split(), home=homes.get(user)) for user, line in enumerate(lines)], 0.5


def export(path: Path) -> tuple[list[User], float]:
    return Authors(read_posts(path)).users(), 0.2


def accuracy(args: argparse.Namespace) -> None:
    locators = {name: method() for name, method in METHODS.items() if name != "geotags"}
    if args.neural:
        from spacy_geosocial.training.homes import NeuralLocator

        locators = {"neural": NeuralLocator()}
    for read, path in ((geotext, args.geotext), (brightkite, args.brightkite), (export, args.posts)):
        if path:
            users, held_out = read(path)
            print(path, evaluate(users, locators, held_out).round(3).to_string(), sep="\n", flush=True)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def profiles(args: argparse.Namespace) -> None:
    """A profile for each user. The first run loads each system's places; the later ones have them loaded."""
    import carmen.resolvers.profile  # its own search for resolvers needs Python 3.11

    @cache
    def resolver() -> Any:
        loaded = carmen.get_resolver(order=["profile"])
        loaded.load_locations()
        return loaded

    def by_carmen(locations: list[str]) -> list[object]:
        resolve = resolver().resolve_tweet
        return [resolve({"user": {"location": location}}) for location in locations]

    posts = (post for post in read_posts(args.files) if post.profile)
    locations = list({post.author_id or post.author: post.profile for post in posts}.values())
    print(f"{len(locations):,} profiles, {len(set(locations)):,} distinct")
    for name, system in (("geosocial", resolve_profiles), ("Carmen", by_carmen)):
        runs = []
        for _ in range(4):
            scanner.cache_clear()  # and with it the words that an earlier run looked up
            runs.append(seconds(partial(system, locations)))
        first, later = len(locations) / runs[0], len(locations) / min(runs[1:])
        print(f"{name}: {first:,.0f} a second with loading, and {later:,.0f} once loaded")


def invented_posts(home: int, posts: int, chance: np.random.Generator) -> list[str]:
    """Words by Zipf's law. One post in ten names the home town, and one in ten has a word of its patch."""
    words = common_words()
    drawn = words[(len(words) ** chance.random((posts, WORDS))).astype(int) - 1].tolist()
    endings = [f"in {towns().place(home).name}", f"local{towns().lead[home]}", *[""] * 8]
    return [
        " ".join([*row, endings[ending]]) for row, ending in zip(drawn, chance.integers(10, size=posts), strict=True)
    ]


@cache
def common_words() -> np.ndarray:
    return np.array(sorted(english().dictionary(), key=lambda word: english().look_up(word)[0] or 9), object)


def network(args: argparse.Namespace) -> None:
    """Users live in the world's towns, by population. Most of their ties are local, and the rest favour the famous."""
    world, chance, size = towns(), np.random.default_rng(0), args.users
    homes = chance.choice(len(world), size, p=world.population / world.population.sum())
    homes = homes[np.lexsort((world.lead[homes], world.region_group[homes]))]
    nearby = np.arange(size)[:, None] + chance.integers(1, 200, (size, TIES)) * chance.choice([-1, 1], (size, TIES))
    famous = chance.permutation(size)[(size * chance.random((size, TIES)) ** 3).astype(int)]
    friends = np.where(chance.random((size, TIES)) < LOCAL_SHARE, nearby % size, famous)
    is_known = chance.random(size) < KNOWN_SHARE
    ids = [f"user{number}" for number in range(size)]
    users = [User(ids[row], friends=[ids[friend] for friend in friends[row].tolist()]) for row in range(size)]
    for row in np.flatnonzero(is_known):
        users[row].home = world.place(homes[row])[6:8]
    for row in range(size if args.posts else 0):
        users[row].texts = invented_posts(homes[row], args.posts, chance)
    del nearby, famous, friends
    began, wall = time.process_time(), time.perf_counter()
    found = locate_users(users)
    took, wall = time.process_time() - began, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{size:,} users, {size * TIES:,} ties: {took:.0f} s ({wall:.0f} s by the clock), {peak:.1f} GB at the peak")
    sample = [row for row in np.flatnonzero(~is_known)[:: max(size // 10_000, 1)] if ids[row] in found]
    guessed = unit_vectors(*np.array([found[ids[row]][:2] for row in sample]).T)
    near = np.mean(km_apart(guessed, world.points[homes[sample]]) <= 161)
    confidence = np.mean([found[ids[row]].confidence for row in sample])
    print(f"{len(found):,} placed; of a sample, {near:.1%} within 161 km, at a mean confidence of {confidence:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(required=True)
    commands = {job: jobs.add_parser(job.__name__) for job in (accuracy, profiles, network)}
    for job, command in commands.items():
        command.set_defaults(job=job)
    for flag in ("--geotext", "--brightkite", "--posts"):
        commands[accuracy].add_argument(flag, type=Path)
    commands[accuracy].add_argument("--neural", action="store_true", help="score the neural method instead")
    commands[profiles].add_argument("files", nargs="+", type=Path)
    commands[network].add_argument("--users", type=int, default=1_000_000)
    commands[network].add_argument("--posts", type=int, default=0, help="of each user")
    args = parser.parse_args()
    args.job(args)


if __name__ == "__main__":
    main()
