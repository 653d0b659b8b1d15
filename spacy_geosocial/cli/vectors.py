"""What `geosocial gazetteer embed` and `nearest` do with their arguments."""

import sys
from argparse import Namespace

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output, whole_text_file
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.area import WORLD, Standing, named_place, parse_area
from spacy_geosocial.gazetteer.deepwalk import deepwalk
from spacy_geosocial.gazetteer.embeddings import NEIGHBOURS, PlaceVectors, neighbour_keeping, pack_vectors
from spacy_geosocial.gazetteer.place import km_between, unit_vectors


def embed(args: Namespace) -> None:
    gazetteer = world()
    if not 0 <= args.seed < 2**32:
        raise GeosocialError(f"--seed is {args.seed}, but must be from 0 to {2**32 - 1}")
    check_output(args.output, [gazetteer.path])
    if args.word2vec:
        check_output(args.word2vec, [gazetteer.path])
        if args.word2vec.resolve() == args.output.resolve():
            raise GeosocialError("--word2vec and --output are the same file")
    area = parse_area(gazetteer, args.area)
    rows, _, _, populations = gazetteer.towns()
    towns = map(gazetteer.place, rows[populations >= args.min_population].tolist())
    chosen = [town for town in towns if area is None or area.standing(town) == Standing.INSIDE]
    lat, lon = np.array([(town.lat, town.lon) for town in chosen]).reshape(-1, 2).T
    vectors = deepwalk(lat, lon, args.seed)
    figures = neighbour_keeping(unit_vectors(lat, lon), vectors, args.seed)
    settings = {"area": area.text if area else WORLD, "min_population": args.min_population, "seed": args.seed}
    about = {"spacy_geosocial": __version__, "gazetteer": gazetteer.about, "settings": settings, "neighbours": figures}
    packed.save(args.output, pack_vectors([town.id for town in chosen], vectors, about))
    if args.word2vec:
        with whole_text_file(args.word2vec) as file:
            PlaceVectors(args.output).write_word2vec(file)
    report = (
        "Of a town's {count} nearest, the vectors keep {kept:.0%}. "
        "Theirs lie {median_km_by_vector} km away at the median, and the true ones {median_km_on_ground} km."
    )
    print(f"{args.output}: {len(chosen):,} towns.", report.format(count=NEIGHBOURS, **figures), file=sys.stderr)


def nearest(args: Namespace) -> None:
    vectors, gazetteer = PlaceVectors(args.vectors), world()
    town = named_place(gazetteer, args.place, lambda place: place.id in vectors, "town with a vector")
    found = vectors.nearest(town.id, args.count)
    print("id", "name", "region", "country", "similarity", "km", sep="\t")
    for place_id, similarity in found:
        # The vectors may be of another release's gazetteer.
        other = gazetteer.get(place_id)
        names = (other.name, other.region or "", other.country or "") if other else ("", "", "")
        print(place_id, *names, f"{similarity:.3f}", f"{km_between(town, other):.1f}" if other else "", sep="\t")
