import pytest

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users import ProfileLocator, User, resolve_profiles

NAMED = {
    "Portland, ME": ("Portland", "Maine"),
    "portland or": ("Portland", "Oregon"),
    "Paris, TX": ("Paris", "Texas"),
    "Paris": ("Paris", "Île-de-France"),
    "NYC": ("New York City", "New York"),
    "Hope, AR": ("Hope", "Arkansas"),
    "living in sunny Tucson": ("Tucson", "Arizona"),
    "from Leeds, now Glasgow": ("Glasgow", "Scotland"),
    "東京": ("Tokyo", "Tokyo"),
    "iPhone: 39.7512,-104.9963": ("Denver", "Colorado"),
}
NOWHERE = [
    "Middle of nowhere",
    "your mom's place",
    "Earth",
    "she/her",
    "mad",
    "In your dreams",
    "Europe",
    "",
    None,
    3.5,
]


def home_of(**fields):
    return ProfileLocator().fit([User(1, **fields)]).locate().get(1)


def test_a_location_gives_its_town():
    homes = resolve_profiles(NAMED)
    assert dict(zip(NAMED, ((home.town.name, home.town.region) for home in homes), strict=True)) == NAMED


def test_a_location_that_is_no_place_gives_nothing():
    assert resolve_profiles(NOWHERE) == [None] * len(NOWHERE)
    assert resolve_profiles([]) == []


def test_an_area_is_sure_only_at_its_own_size():
    texas, country = resolve_profiles(["Texas", "USA"])
    assert (texas.town.kind, texas.town.region) == ("city", "Texas")
    assert texas.town_confidence <= texas.confidence < 0.5 < texas.region_confidence
    assert country.confidence < 0.3 and country.region_confidence < 0.3 and country.country_confidence > 0.7


def test_an_area_too_wide_for_a_home_is_not_taken_for_its_small_namesake():
    *wide, held = resolve_profiles(["West Coast", "New England", "Asia", "West Coast, New Zealand"])
    assert wide == [None] * 3 and held.town.country == "NZ"


def test_a_location_is_read_apart_from_those_beside_it():
    homes = resolve_profiles(["from", "Nairobi", "→", "New", "York", "", "Little", "Rock, AR"])
    assert homes[1] == resolve_profiles(["Nairobi"])[0] and homes[4].town.name == "York"
    with pytest.raises(GeosocialError, match="a list"):
        resolve_profiles("Paris")


def test_the_description_counts_for_less_than_the_location():
    described = home_of(description="Nurse and cyclist, based in Nairobi")
    assert described.town.name == "Nairobi" and described.confidence < home_of(profile="Nairobi").confidence
    assert home_of(profile="Denver", description="Nurse and cyclist, based in Nairobi").town.name == "Denver"


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "Tokyo", "+09:00"])
def test_a_time_zone_that_disagrees_lowers_the_place(zone):
    agreeing = home_of(profile="Boston, MA", timezone="Eastern Time (US & Canada)")
    assert home_of(profile="Boston, MA", timezone=zone).confidence < agreeing.confidence / 2


def test_a_time_zone_rejects_a_doubtful_place_and_chooses_among_namesakes():
    assert home_of(profile="Mobile") and not home_of(profile="Mobile", timezone="Asia/Tokyo")
    assert [home_of(profile="Perth", timezone=zone).town.country for zone in ("London", "Perth")] == ["GB", "AU"]


def test_an_unknown_time_zone_changes_nothing():
    assert home_of(profile="Boston, MA", timezone="Whenever") == home_of(profile="Boston, MA")


def test_the_collection_decides_among_namesakes():
    assert resolve_profiles(["Portland"])[0].town.region == "Oregon"
    assert resolve_profiles(["Portland", *["Bangor, ME", "Lewiston, Maine"] * 20])[0].town.region == "Maine"
