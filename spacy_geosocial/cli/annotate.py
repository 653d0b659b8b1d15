import json
from argparse import Namespace

from spacy_geosocial.cli.job import Job
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers import WRITERS

_FORMAT_OF_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".geojson": "geojson"}


def annotate(args: Namespace) -> None:
    output_format = args.format or _FORMAT_OF_SUFFIX.get(args.output.suffix.lower())
    if output_format is None:
        raise GeosocialError(f"{args.output} does not end in .jsonl, .csv or .geojson: rename it, or give --format")
    with Job(args, {"format": output_format}, unused=["geo_tagger"]) as job:
        description = job.open(job.beside_output("run.json"))
        WRITERS[output_format](job.open(args.output), job.records())
        json.dump(
            job.description | {"columns": job.posts.columns._asdict(), "counts": dict(+job.posts.counts)},
            description,
            indent=2,
        )
