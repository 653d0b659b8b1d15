"""Putting the page together."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, tzinfo
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

import jinja2

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.report.boundaries import Boundary
from spacy_geosocial.report.content import Content
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.run.corrections.lines import FORMAT_VERSION

_ASSETS = files("spacy_geosocial.report") / "assets"
# Each may use those before it.
_SCRIPTS = """dom data clock downloads selection corrections posts viewport labels map timeline facets header
    overview worklist gaps areas page"""
_LEFT_OUT = {
    "filtered": "posts that the command's filters left out",
    "rejected": "records that could not be read",
    "files_left_out": "files that could not be read as posts",
}


class Report:
    """Annotated posts are added as they come, and the page can be made at any time.

    `atlas` is the gazetteer of the pipeline that annotated them, whose streets are drawn.
    `corrections` are those that were applied to them, which the page writes again with its own.
    """

    def __init__(
        self,
        title: str,
        *,
        contacts: bool = False,
        timezone: str | None = None,
        atlas: Atlas | None = None,
        boundaries: Sequence[Boundary] = (),
        corrections: Corrections | None = None,
    ) -> None:
        self._sharing = Sharing(contacts)
        self._title = self._sharing.text(title)
        self._zone = zone_named(timezone)
        self._atlas = atlas or Atlas()
        self._content = Content(self._atlas, self._sharing, boundaries)
        self._corrections = list(map(self._sharing.correction, corrections.lines if corrections else ()))

    def __len__(self) -> int:
        return len(self._content)

    def add(self, records: Iterable[Annotated]) -> None:
        self._content.add(records)

    def page(self, run: Mapping[str, Any] | None = None, counts: Mapping[str, int] | None = None) -> str:
        """`run` is the record of the run, and `counts` say what was read and left out."""
        data, counts = self._content.data(self._zone), counts or {}
        data |= {"timezone": _zone_for_browsers(self._zone), "contacts": self._sharing.contacts}
        data["corrections"] = {"version": FORMAT_VERSION, "lines": self._corrections}
        script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split())
        template = jinja2.Environment(autoescape=True).from_string(_asset("page.html"))
        licences = {source["licence"] for region in self._atlas.regions for source in region.about["sources"]}
        return template.render(
            title=self._title,
            contacts=self._sharing.contacts,
            credits=sorted(licences - {""}),
            counts=counts,
            lacks_concepts=self._content.lacks_concepts,
            left_out=[f"{what} ({counts[name]:,})" for name, what in _LEFT_OUT.items() if counts.get(name)],
            run=run and json.dumps(self._sharing.settings(run), indent=2, ensure_ascii=False),
            style=_asset("page.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            # With no "<" in it, nothing in a post can end the element that holds the data.
            data=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c"),
        )


def render_report(records: Iterable[Annotated], title: str, **options: Any) -> str:
    """The page for some annotated posts. The options are those of `Report`."""
    report = Report(title, **options)
    report.add(records)
    return report.page()


def _zone_for_browsers(zone: tzinfo) -> str:
    """An IANA name, or an offset such as +05:45."""
    offset = datetime.now(zone).isoformat()[-6:]
    return zone.key if isinstance(zone, ZoneInfo) else "UTC" if offset == "+00:00" else offset


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
