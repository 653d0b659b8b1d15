"""Putting the page together."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

import jinja2

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.outlines import STEPS_PER_DEGREE, world_outlines
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report import geography, streets
from spacy_geosocial.report.content import Content

_ASSETS = files("spacy_geosocial.report") / "assets"
LEAST_AREA_KM = 5
_SCRIPTS = ("map.js", "timeline.js", "page.js")


def render_report(
    records: Iterable[Annotated],
    title: str,
    run: Mapping[str, Any] | None = None,
    counts: Mapping[str, int] | None = None,
    *,
    contacts: bool = False,
    atlas: Atlas | None = None,
) -> str:
    """The page for some annotated posts. `counts` are the reader's, and are looked at once the posts are read.

    `atlas` is the gazetteer of the pipeline that annotated them, whose streets are drawn.
    """
    # Imported late: `geosocial annotate` has no need of it.
    from plotly.offline import get_plotlyjs

    atlas = atlas or Atlas()
    content = Content(contacts, atlas)
    for record in records:
        content.add(record)
    # A guess counts for less in choosing the view.
    weights = {key: count + 2 * content.sure_counts[key] for key, count in content.post_counts.items()}
    box = geography.opening_box(content.places, weights, content.local)
    countries = {
        country.country: country.name for country in filter(None, map(world().get, world_outlines().ids(coarse=True)))
    }
    data = {
        "posts": content.posts,
        "places": [_described(place, content, countries, atlas) for place in content.places.values()],
        "box": box,
        "world": geography.WHOLE_WORLD,
        "stepsPerDegree": STEPS_PER_DEGREE,
        "base": geography.base_map(box, content.places, weights),
        "streets": streets.street_map(atlas, box, content.places),
    }
    scripts = [get_plotlyjs(), "\n".join(_asset(name) for name in _SCRIPTS)]
    template = jinja2.Environment(autoescape=True).from_string(_asset("page.html"))
    return template.render(
        title=title,
        contacts=contacts,
        credits=sorted({source["licence"] for region in atlas.regions for source in region.about["sources"]} - {""}),
        counts=counts or {},
        run=run and json.dumps(run, indent=2, ensure_ascii=False),
        style=_asset("page.css"),
        scripts=scripts,
        script_hashes=" ".join(map(_csp_hash, scripts)),
        # With no "<" in it, nothing in a post can end the element that holds the data.
        data=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c"),
    )


def _described(place: Place, content: Content, countries: Mapping[str | None, str], atlas: Atlas) -> dict[str, Any]:
    country = None if place.kind == "country" else countries.get(place.country, place.country)
    region = None if place.kind == "region" and place.region == place.name else place.region
    course = streets.course_of(atlas, place)
    # A pond is smaller than a step of the outlines' grid.
    is_area = place.is_area and not course and (place.id not in content.local or place.radius_km > LEAST_AREA_KM)
    return {
        "id": place.id,
        "name": place.name,
        "kind": place.kind,
        "within": ", ".join(filter(None, [region, country])),
        "lat": place.lat,
        "lon": place.lon,
        "uncertain": content.sure_counts[place.id] < content.post_counts[place.id] / 2,
        "rings": geography.encode(geography.area_rings(place)) if is_area else None,
        "course": course,
        "isLocal": place.id in content.local,
    }


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _csp_hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
