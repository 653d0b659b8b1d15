"""The one region that a post counts for."""

from collections.abc import Callable

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.nearby import nearest_towns
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.situation.summaries.sections import place_name

# From the middle of a geotag's box to its corner. The middle of a larger box says nothing at that level.
LARGEST_BOX_KM = {"country": 1000, "region": 150, "district": 40}
TOWN_WITHIN_KM = 100


def region_finder(level: str) -> Callable[[Annotated], str]:
    """That of the town nearest to the geotag, else of the place which the post is about. It is "" with neither."""
    if level not in LARGEST_BOX_KM:
        raise GeosocialError(f"regions are of the level {', '.join(LARGEST_BOX_KM)}, and not {level!r}")

    def around(point: tuple[float, float]) -> str | None:
        towns = nearest_towns(world(), *point, TOWN_WITHIN_KM, 1)
        return place_name(towns[0], level) if towns else None

    by_point, by_place = Memo(around), Memo[Place, str | None](lambda place: place_name(place, level))

    def find_region(record: Annotated) -> str:
        if geotag := record.get("geotag"):
            lat, lon, box = geotag["lat"], geotag["lon"], geotag.get("approximate") and record.get("box")
            if not box or distance_km(lat, lon, box[1], box[0]) <= LARGEST_BOX_KM[level]:
                return by_point[round(lat, 2), round(lon, 2)] or ""
        focus = record["analysis"].get("focus")
        return (focus and by_place[Place(**focus)]) or ""

    return find_region
