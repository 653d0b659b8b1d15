"""The actions of `geosocial trends`: one for each module here."""

from argparse import ArgumentParser
from importlib import import_module
from pkgutil import iter_modules

SUMMARY = "count posts over time, and estimate, forecast or explain a series"


def add_flags(command: ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True, metavar="ACTION")
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        summary = module.SUMMARY
        module.add_flags(actions.add_parser(found.name, help=summary, description=summary.capitalize() + "."))
