import json

import pytest
import shapely

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.posts import Post
from spacy_geosocial.report import read_boundaries, render_report
from spacy_geosocial.run import annotate

TOO_WIDE, OUTSIDE = -1, -2


def feature(shape, **properties):
    geometry = shapely.geometry.mapping(shapely.box(*shape) if isinstance(shape, tuple) else shape)
    return {"type": "Feature", "properties": properties, "geometry": geometry}


@pytest.fixture
def read(tmp_path):
    def run(features, *fields, **members):
        document = {"type": "FeatureCollection", "features": features, **members}
        (tmp_path / "areas.geojson").write_text(json.dumps(document), encoding="utf-8")
        return read_boundaries(tmp_path / "areas.geojson", *fields)

    return run


@pytest.fixture
def counted_in(nlp, read, data_of):
    def run(features, *names):
        records = annotate(nlp, [Post(name, f"Flooding in {name}") for name in names])
        data = data_of(render_report(records, "Areas", boundaries=read(features)))
        return {place["name"]: place["areas"][0] for place in data["places"]}

    return run


@pytest.mark.parametrize(
    ("properties", "code"),
    [
        (
            {"ADM2_EN": "Low", "ADM2_PCODE": "XX0102", "ADM1_EN": "High", "ADM1_PCODE": "XX01", "ADM3_EN": None},
            "XX0102",
        ),
        (
            {"adm0_name": "Land", "adm0_pcode": "XX", "adm1_name": "Low", "adm1_name1": "Bas", "adm1_pcode": "XX01"},
            "XX01",
        ),
        ({"admin1Name_fr": "Low", "admin1Pcode": "XX01", "admin0Name_fr": "Land", "OBJECTID": 4}, "XX01"),
        ({"GID_0": "XXX", "GID_1": "XXX.1_1", "NAME_1": "High", "GID_2": "XXX.1.2_1", "NAME_2": "Low"}, "XXX.1.2_1"),
        ({"shapeName": "Low", "shapeISO": "", "shapeID": "12B34", "shapeGroup": "XXX"}, "12B34"),
        ({"STATEFP": "01", "GEOID": "01001", "NAME": "Low"}, "01001"),
        ({"FID": 1, "LAD23CD": "E0600", "LAD23NM": "Low"}, "E0600"),
        ({"District Code": 102.0, "District": "Low"}, "102"),
    ],
)
def test_codes_and_names_are_found_as_publishers_write_them(read, properties, code):
    assert [area[:2] for area in read([feature((0, 0, 1, 1), **properties)])] == [(code, "Low")]


def test_fields_can_be_named_and_parts_are_joined(read):
    features = [feature((west, 0, west + 1, 1), a="07", b="Isles", name=f"Isle {west}") for west in (0, 5)]
    [area] = read(features, "A", "b")
    assert (area.code, area.name, area.shape.area) == ("07", "Isles", 2)


@pytest.mark.parametrize(
    ("features", "members", "message"),
    [
        ([feature((5e5, 4e6, 6e5, 5e6), name="A")], {}, "feature 1: .* WGS 84"),
        ([feature((0, 0, 1, 1), name="A")], {"crs": {"properties": {"name": "EPSG:32651"}}}, "32651.* WGS 84"),
        ([feature((0, 0, 1, 1), name="A"), feature(shapely.Point(1, 1), name="B")], {}, "feature 2: it has no polygon"),
        ([{"geometry": {"type": "Polygon", "coordinates": [[1]]}}], {}, "feature 1: .* readable geometry"),
        ([feature((0, 0, 1, 1), size=3)], {}, "--boundary-code"),
        ([], {}, "no areas"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(read, features, members, message):
    with pytest.raises(GeosocialError, match=f"areas.geojson: .*{message}"):
        read(features, **members)


def test_a_place_wider_than_the_areas_is_in_none_of_them(counted_in):
    halves = [feature((-103, 33.6, -97, 37), name="West"), feature((-97, 33.6, -94.4, 37), name="East")]
    assert counted_in(halves, "Tulsa", "Oklahoma", "the United States", "Denver", "Florida") == {
        **{"Tulsa": 1, "Oklahoma": TOO_WIDE, "United States": TOO_WIDE, "Denver": OUTSIDE, "Florida": OUTSIDE}
    }
    assert counted_in(halves[:1], "Oklahoma") == {"Oklahoma": TOO_WIDE}
    wards = [
        feature((-96.1 + x / 20, 36 + y / 20, -96.05 + x / 20, 36.05 + y / 20), id=f"{x}{y}")
        for x in range(6)
        for y in range(6)
    ]
    assert counted_in(wards, "Tulsa") == {"Tulsa": TOO_WIDE}


def test_a_place_that_is_one_of_the_areas_is_in_it(counted_in):
    outlines = [world_outlines().rings(world().find(name)[0].id)[0] for name in ("Oklahoma", "Kansas")]
    states = [feature(shapely.Polygon(ring), code=str(number)) for number, ring in enumerate(outlines)]
    assert counted_in(states, "Oklahoma", "Kansas", "Nebraska") == {"Oklahoma": 0, "Kansas": 1, "Nebraska": OUTSIDE}
