import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from datetime import tzinfo
from typing import Any

from spacy_geosocial.cli.job import Job
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.report.masking import masked
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.digest import digests_of
from spacy_geosocial.situation.summaries.sections import Section, check_parts, sections_of
from spacy_geosocial.situation.summaries.summarizer import check_settings
from spacy_geosocial.situation.summaries.summary import Sentence

FORMAT_VERSION = 1
MOST_IDS_SHOWN = 3
_FORMAT_OF_SUFFIX = {".txt": "text", ".md": "text", ".json": "json"}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def summarize(args: Namespace) -> None:
    form = args.format or (_FORMAT_OF_SUFFIX.get(args.output.suffix.lower()) if args.output else "text")
    if form is None:
        raise GeosocialError(f"{args.output} does not end in .txt or .json: rename it, or give --format")
    options = {name: getattr(args, name) for name in ("words", "method", "seconds")}
    check_settings(**options)
    check_parts(args.per, args.most_places)
    settings = options | {"per": args.per, "most_places": args.most_places, "contacts": args.contacts}
    with Job(args, settings, needs=("places", "classes", "concepts")) as job:
        file = job.open(args.output) if args.output else sys.stdout
        record = job.open(job.record_path) if args.output and form == "text" else None
        digests, zone = digests_of(job.records()), zone_named(args.timezone)
        skipped = [] if args.classes else ["not_related"]
        sections = list(sections_of(digests, args.per, zone, args.most_places, skipped, **options))
        if form == "json":
            listed = [_plain(section, args.contacts) for section in sections]
            json.dump({"version": FORMAT_VERSION, "run": job.description, "summaries": listed}, file, indent=2)
            file.write("\n")
        else:
            blocks = ("\n".join(_lines(section, zone, args.contacts)) + "\n" for section in sections)
            file.write(_CONTROLS.sub("\ufffd", "\n".join(blocks)))
        if record:
            json.dump(job.record(), record, indent=2)
        if late := sum(not section.summary.optimal for section in sections):
            said = f"the solver ran out of time on {late} of {len(sections)} summaries, and gave its best so far"
            print(f"geosocial: warning: {said}; --seconds gives it more", file=sys.stderr)


def _shown(section: Section, sentence: Sentence, contacts: bool) -> Sentence:
    sources = (section.posts[post].text for post in sentence.posts[: sentence.joined or 1])
    return sentence if contacts else sentence._replace(text=masked(sentence.text, sources))


def _plain(section: Section, contacts: bool) -> dict[str, Any]:
    sentences = [
        {
            "text": _shown(section, sentence, contacts).text,
            "note": sentence.note,
            "time": sentence.time and sentence.time.isoformat().replace("+00:00", "Z"),
            "joined": sentence.joined,
            "posts": sentence.ids,
        }
        for sentence in section.summary.sentences
    ]
    return {**section.part, **section.counts, "optimal": section.summary.optimal, "sentences": sentences}


def _lines(section: Section, zone: tzinfo, contacts: bool) -> Iterator[str]:
    title = " / ".join(CLASSES.get(value, value) if name == "class" else value for name, value in section.part.items())
    posts, distinct, foreign, unrelated = section.counts.values()
    counts = [f"{posts:,} post{'s' * (posts != 1)}", f"{distinct:,} distinct"]
    counts += [f"{foreign:,} not in English"] * bool(foreign) + [f"{unrelated:,} left out as not related"] * bool(
        unrelated
    )
    yield f"# {title or 'All posts'} ({', '.join(counts)})"
    if not section.summary.sentences and max(foreign, unrelated) < posts:
        yield "No post gives a whole, current sentence that fits: read the posts, or give more --words."
    for sentence in section.summary.sentences:
        more = len(sentence.ids) - MOST_IDS_SHOWN
        ids = ", ".join(map(str, sentence.ids[:MOST_IDS_SHOWN])) + f" and {more:,} more" * (more > 0)
        sources = f"joined from {ids}" if sentence.joined else f"from {ids}"
        yield f"- {_shown(section, sentence, contacts).with_note(zone)} ({sources})"
    if not section.summary.optimal:
        yield "The solver ran out of time: this is its best so far."
