import hashlib

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import world
from spacy_geosocial.users import Home, count_homes, user_rows
from spacy_geosocial.users.drawing import draw_counts

TOWNS = ["Denver", "Boston", "Nairobi", "Auckland", "Glasgow"]


def home_in(name, town=0.9, region=0.9):
    place = world().find(name)[0]
    return Home(place.lat, place.lon, 0.9, ("profile",), place, town, region, 0.9)


def counted(sizes, unplaced=0, names=TOWNS):
    homes = [home_in(name) for name, size in zip(names, sizes, strict=False) for _ in range(size)]
    return count_homes([*homes, *[None] * unplaced], "town")


@pytest.mark.parametrize(
    ("sizes", "unplaced", "published"),
    [
        ([30, 12], 0, [30, 12, 0]),
        ([30, 12, 3], 20, [30, 12, 23]),
        ([30, 12, 3], 0, [30, 15]),
        ([30, 12, 3, 2], 1, [30, 18]),
        ([30, 9], 0, [39]),
        ([3], 0, [pd.NA]),
    ],
)
def test_a_small_area_cannot_be_had_by_subtraction(sizes, unplaced, published):
    assert counted(sizes, unplaced)["users"].tolist() == published


@settings(max_examples=40)
@given(st.lists(st.integers(1, 25), min_size=1, max_size=5), st.integers(0, 12))
def test_the_last_row_hides_every_small_area(sizes, unplaced):
    *shown, rest = counted(sizes, unplaced)["users"]
    assert all(users >= 10 for users in shown)
    if rest is not pd.NA:
        assert sum(shown) + rest == sum(sizes) + unplaced
        assert min(sizes) >= 10 or (rest >= 10 and rest > max(size for size in sizes if size < 10))


def test_a_user_is_counted_only_at_the_sizes_that_are_likely():
    homes = [home_in("Denver", town=0.2)] * 10
    assert count_homes(homes, "region")["name"][0] == "Colorado"
    assert count_homes(homes, "country")["users"].tolist() == [10, 0]
    assert count_homes(homes, "district")["users"].tolist() == [10]


def test_the_map_is_the_same_wherever_the_hidden_users_live():
    tables = [counted([30, 4], 10, ["Denver", other]) for other in ("Boulder", "Nairobi")]
    assert tables[0].equals(tables[1])
    axis = draw_counts(tables[1]).axes[0]
    assert [text.get_text() for text in axis.texts] == ["Denver 30"] and axis.get_xlim()[1] < -90


def test_a_map_across_the_date_line_is_not_the_whole_world():
    west, east = draw_counts(counted([10, 10], names=["Suva", "Apia"])).axes[0].get_xlim()
    assert west < 178 and 189 < east < west + 40


def test_pseudonyms_cannot_be_made_without_the_key():
    homes = {f"id{number}": home_in(name) for number, name in enumerate(TOWNS)}
    fresh, again = (set(user_rows(homes)["user"]) for _ in range(2))
    hashed = "".join(hashlib.sha256(user.encode()).hexdigest() for user in homes)
    assert len(fresh) == 5 and fresh.isdisjoint(again) and not any(name[1:] in hashed for name in fresh)
    keyed = user_rows(homes, b"k" * 32)
    assert keyed.equals(user_rows(dict(reversed(homes.items())), b"k" * 32))
    assert set(keyed["user"]).isdisjoint(user_rows(homes, b"l" * 32)["user"])
    with pytest.raises(GeosocialError, match="32 bytes"):
        user_rows(homes, b"secret")
