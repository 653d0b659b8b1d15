from argparse import ArgumentParser
from pathlib import Path

from spacy_geosocial.cli.flags.posts import add_gazetteer

SUMMARY = "build and search gazetteers"
SERVICES = ("overpass", "photon", "dbpedia")


def add_flags(gazetteer: ArgumentParser) -> None:
    actions = gazetteer.add_subparsers(dest="action", required=True, metavar="ACTION")
    build = actions.add_parser("build", help="compile a region's gazetteer, down to the street")
    build.add_argument("sources", type=Path, nargs="*", metavar="FILE", help="OpenStreetMap, GeoNames, CSV or GeoJSON")
    build.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .gaz file")
    build.add_argument("--box", metavar="W,S,E,N", help="only what lies in this box, in degrees")
    build.add_argument("--encoding", metavar="NAME", help="for a CSV file that is not Unicode, such as cp1252")
    build.add_argument("-q", "--quiet", action="store_true", help="print only warnings and errors")
    online = build.add_argument_group("fetching", "Nothing is fetched unless you give --country or --service.")
    online.add_argument("--country", action="append", default=[], help="download its GeoNames dump; it may be repeated")
    online.add_argument("--service", type=str.lower, choices=SERVICES, help="ask it for what lies in the --box")
    online.add_argument("--url", help="another server of that service, or another folder of dumps")
    online.add_argument("--cache", type=Path, metavar="FOLDER", help="for the replies (default: your cache folder)")
    search = actions.add_parser("search", help="list the places of a name, in a box or near a point")
    search.add_argument("words", nargs="*", metavar="NAME", help="a name, and any .gaz files to look in")
    add_gazetteer(search)
    search.add_argument("--box", metavar="W,S,E,N", help="in degrees")
    search.add_argument("--near", "--point", metavar="LAT,LON", help="the nearest come first")
    search.add_argument("--km", type=float, default=1.0, help="how near (default: 1)")
    search.add_argument("--kind", type=str.lower, help="such as street, poi or city")
    search.add_argument("-n", "--count", type=int, default=50, metavar="N", help="default: 50")
    embed = actions.add_parser("embed", help="make a vector for each town, like those of the towns near it")
    embed.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the file of vectors")
    embed.add_argument("--word2vec", type=Path, metavar="FILE", help="write them in word2vec's text format too")
    embed.add_argument("--area", help="only the towns in this place, or in west,south,east,north")
    embed.add_argument("--min-population", type=int, default=0, metavar="N", help="only the towns as large as this")
    embed.add_argument("--seed", type=int, default=0, metavar="N")
    nearest = actions.add_parser("nearest", help="list the towns whose vectors are most like a town's")
    nearest.add_argument("vectors", type=Path, help="a file that embed wrote")
    nearest.add_argument("place", help='a name such as "Paris, Texas", or an id')
    nearest.add_argument("-n", "--count", type=int, default=10, metavar="N")
