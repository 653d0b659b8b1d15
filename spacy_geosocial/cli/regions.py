"""What `geosocial gazetteer build` and `search` do with their arguments."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import platformdirs
from tqdm import tqdm

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output
from spacy_geosocial.gazetteer.area import parse_box, parse_point
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.place import Box, point_at
from spacy_geosocial.gazetteer.readers.features import Address, Credit, Feature
from spacy_geosocial.gazetteer.readers.source import open_source
from spacy_geosocial.gazetteer.regions import search as find
from spacy_geosocial.gazetteer.regions.store import Region
from spacy_geosocial.gazetteer.regions.writer import write_region
from spacy_geosocial.posts.writers import inert

Source = tuple[Credit, Iterable[Feature | Address]]
_COLUMNS = ("id", "name", "kind", "district", "region", "country", "lat", "lon", "radius_km")


def build(args: Namespace) -> None:
    box = parse_box(args.box) if args.box else None
    if args.service and not box:
        raise GeosocialError(f"--service {args.service} needs --box west,south,east,north")
    if not (args.sources or args.country or args.service):
        raise GeosocialError("give a file to build from, a --country, or a --box and the --service to ask for it")
    if args.url and bool(args.country) == bool(args.service):
        raise GeosocialError("--url replaces the address of one thing: give it with --service or with --country")
    check_output(args.output, args.sources)
    if args.output.suffix.lower() != ".gaz":
        raise GeosocialError(f"{args.output} does not end in .gaz")
    paths = list({path.resolve(): path for path in args.sources}.values())
    sources: list[Source] = [open_source(path, args.encoding) for path in paths]
    # A user's places take their ids from the file's name.
    own = Counter(path.stem for path, (credit, _) in zip(paths, sources, strict=True) if not credit.licence)
    if max(own.values(), default=0) > 1:
        raise GeosocialError(f"two of the files are called {own.most_common(1)[0][0]!r}: rename one")
    if args.country or args.service:
        sources += _fetched(args, box)
    features: Iterable[Feature | Address] = chain.from_iterable(features for _, features in sources)
    with tqdm(features, unit=" records", unit_scale=True, delay=1, leave=False, disable=args.quiet or None) as bar:
        write_region(args.output, bar, [credit for credit, _ in sources], box)
    if not args.quiet:
        about = Region(args.output).about
        print(f"{args.output}: {about['places']:,} places and {about['addresses']:,} addresses", file=sys.stderr)


def _fetched(args: Namespace, box: Box | None) -> Iterator[Source]:
    # Imported late, so that nothing which can reach the network is loaded unasked.
    from spacy_geosocial.gazetteer.services import SERVICES, geonames
    from spacy_geosocial.gazetteer.services.client import Client

    cache = args.cache or platformdirs.user_cache_path("spacy-geosocial")
    client = Client(cache, lambda message: None if args.quiet else tqdm.write(f"geosocial: {message}", sys.stderr))
    if args.service and box:
        service = SERVICES[args.service]
        yield Credit(service.name, service.licence), service.fetch(client, args.url or service.url, box)
    for country in args.country:
        yield open_source(geonames.download_country(client, country, *filter(None, [args.url])))


def search(args: Namespace) -> None:
    files = [word for word in args.words if word.lower().endswith(".gaz")]
    name = " ".join(word for word in args.words if word not in files)
    if not (name or args.box or args.near):
        raise GeosocialError("give a name, a --box or a point to look --near")
    if args.count < 1 or not 0 < args.km <= 500:
        raise GeosocialError("--count must be at least 1, and --km above 0 and at most 500")
    atlas = Atlas([*files, *args.gazetteer])
    box, point = args.box and parse_box(args.box), args.near and point_at(*parse_point(args.near))
    found = find.search(atlas, name, args.kind, box, point, args.km)
    rows = [
        [*(getattr(place, column) for column in _COLUMNS), *([round(km, 3)] if point else [])]
        for place, km in islice(found, args.count + 1)
    ]
    print(*_COLUMNS, *(["km"] if point else []), sep="\t")
    for row in rows[: args.count]:
        print(*map(_cell, row), sep="\t")
    if not 0 < len(rows) <= args.count:
        print("geosocial:", "there are more; --count shows them" if rows else "no place was found", file=sys.stderr)


def _cell(value: object) -> object:
    """A map's names are anybody's text."""
    if isinstance(value, str):
        return inert("".join(character if character.isprintable() else " " for character in value))
    return "" if value is None else value
