from argparse import Namespace

from spacy_geosocial.cli.job import Job
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.report import render_report


def report(args: Namespace) -> None:
    if args.output.suffix.lower() not in (".html", ".htm"):
        raise GeosocialError(f"{args.output} does not end in .html")
    with Job(args, {"contacts": args.contacts}, unused=["geo_normalizer", "geo_tagger"]) as job:
        page = job.open(args.output)
        title = args.title or args.input.stem.replace("_", " ")
        page.write(
            render_report(
                job.records(), title, job.description, job.posts.counts, contacts=args.contacts, atlas=job.atlas
            )
        )
