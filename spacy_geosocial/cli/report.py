import time
from argparse import Namespace

from spacy_geosocial.cli.job import Job
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import beside, whole_text_file
from spacy_geosocial.report import Report, read_boundaries
from spacy_geosocial.report.masking import masked

LEAST_PAUSE_SECONDS = 2
PAUSE = 4  # times as long as the last page took, so that writing pages takes a fifth of the time at most


def report(args: Namespace) -> None:
    if args.output.suffix.lower() not in (".html", ".htm"):
        raise GeosocialError(f"{args.output} does not end in .html")
    if (args.boundary_code or args.boundary_name) and not args.boundaries:
        raise GeosocialError("--boundary-code and --boundary-name are fields of --boundaries FILE: give that too")
    boundaries = read_boundaries(args.boundaries, args.boundary_code, args.boundary_name) if args.boundaries else []
    settings = {"contacts": args.contacts, "timezone": args.timezone or "UTC"}
    if boundaries:
        settings["boundaries"] = args.boundaries.name
    with Job(args, settings, needs=("places", "classes", "concepts")) as job:
        # Masked while it is whole: a handle may have underscores.
        title = args.title or (job.name if args.contacts else masked(job.name)).replace("_", " ")
        content = Report(
            title,
            contacts=args.contacts,
            timezone=args.timezone,
            atlas=job.atlas,
            boundaries=boundaries,
            corrections=job.corrections,
        )

        def write() -> None:
            page = content.page(job.description, job.counts)
            with whole_text_file(args.output, beside(args.output, "part")) as file:
                file.write(page)

        written, due = 0, 0.0
        for batch in job.batches():
            content.add(batch)
            if args.follow and len(content) > written and (began := time.monotonic()) >= due:
                write()
                written, now = len(content), time.monotonic()
                due = now + max(LEAST_PAUSE_SECONDS, PAUSE * (now - began))
                job.say(f"{args.output} has {written:,} posts")
        # A followed file that stayed empty must not replace an earlier report.
        if len(content) or not args.follow:
            write()
