"""What a command says when it has read its posts."""

import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from spacy_geosocial.posts import warnings_of
from spacy_geosocial.posts.records import listed
from spacy_geosocial.run.work import LOST_CHECKS, LOST_REGION

_SKIPPED = "skipped: "


def tell_counts(args: Namespace, counts: Counter[str], about: list[dict[str, Any]], rejects: Path | None) -> None:
    warnings = warnings_of(counts)
    if lost := [repr(name.removeprefix(LOST_REGION)) for name in sorted(counts) if name.startswith(LOST_REGION)]:
        warnings.append(f"the input was annotated with {', '.join(lost)} - give it as --gazetteer to keep its streets")
    if counts[LOST_CHECKS]:
        warnings.append(f"{counts[LOST_CHECKS]:,} posts were edited since their check, so their places are found anew")
    outputs = [file["file"] for file in about if file["format"] == "annotated"]
    if 0 < len(outputs) < len(about):
        warnings.append(f"earlier outputs are read beside other files, so posts may come twice: {listed(outputs)}")
    if counts["undated"]:
        warnings.append(f"{counts['undated']:,} posts have no time, so the period leaves them out")
    if counts["rejected"]:
        warnings.append(f"{counts['rejected']:,} bad records are in {rejects}")
    elif counts["files_left_out"]:
        warnings.append(f"the files that were left out are listed in {rejects}")
    for warning in warnings:
        print("geosocial: warning:", warning, file=sys.stderr)
    if args.quiet:
        return
    columns = sorted({repr(file["columns"].get("text")) for file in about if file.get("columns")})
    said = [f"the text is the column {' or '.join(columns)}"] * bool(columns)
    if counts["mentions"] or args.command not in ("trends", "users"):  # which seldom look for places
        said.append(f"{counts['mentions']:,} mentions of places, {counts['located']:,} of them located")
    if said:
        print("geosocial:", "; ".join(said), file=sys.stderr)
    totals = [f"{counts[name]:,} {name}" for name in ("read", "written", "filtered", "rejected")]
    if counts["skipped"]:
        causes = [name.removeprefix(_SKIPPED) for name, _ in counts.most_common() if name.startswith(_SKIPPED)]
        totals.append(f"{counts['skipped']:,} skipped ({'; '.join(causes[:3])}{'; ...' * (len(causes) > 3)})")
    print(f"{args.output or 'geosocial'}:", ", ".join(totals), file=sys.stderr)
