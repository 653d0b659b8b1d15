"""Each command's flags. Nothing here imports spaCy, so that `--help` answers at once."""

from argparse import ArgumentParser

from spacy_geosocial.about import __version__
from spacy_geosocial.cli.flags import annotate, gazetteer, report, summarize, trends, users


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("geosocial", description="Find what is happening, and where, in a file of posts, offline.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for module in (annotate, report, summarize, gazetteer, users, trends):
        summary = module.SUMMARY
        name = module.__name__.rpartition(".")[2]
        module.add_flags(commands.add_parser(name, help=summary, description=summary.capitalize() + "."))
    return parser
