"""What may be published of homes: counts by area with the small ones hidden, and rows under pseudonyms."""

import hmac
import secrets
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import cache

import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.users.user import Home

# The confidence that says whether a user is in an area of each size.
LEVELS = {
    "town": "town_confidence",
    "district": "town_confidence",
    "region": "region_confidence",
    "country": "country_confidence",
}
REST = "elsewhere or not placed"
LEAST_KEY_BYTES = 32
_CONFIDENCES = ("confidence", "town_confidence", "region_confidence", "country_confidence")


def count_homes(
    homes: Iterable[Home | None], per: str = "region", min_count: int = 10, min_confidence: float = 0.5
) -> pd.DataFrame:
    """A row for each area with `min_count` users or more, and a last row for all others. None is a user not placed.

    An area that is hidden looks the same as an empty one, and no subtraction gives its count.
    """
    check_counting(per, min_count, min_confidence)
    area_of = cache(lambda town: _area_of(town, per))
    counts = Counter(
        area_of(home.town) if home and getattr(home, LEVELS[per]) >= min_confidence else None for home in homes
    )
    unplaced = counts.pop(None, 0)
    shown = sorted(((area, users) for area, users in counts.items() if area), key=lambda row: (-row[1], row[0].id))
    hidden = []
    while shown and shown[-1][1] < min_count:
        hidden.append(shown.pop()[1])
    # The last row must be no hidden area's count, nor so small that it points to a few people.
    while shown and hidden and (sum(hidden) + unplaced < min_count or len(hidden) + bool(unplaced) < 2):
        hidden.append(shown.pop()[1])
    rows: list[tuple] = [(a.id, a.name, a.region, a.country, a.lat, a.lon, users) for a, users in shown]
    rest = sum(hidden) + unplaced
    rows.append((None, REST, None, None, None, None, rest if shown or not 0 < rest < min_count else None))
    columns = ["id", "name", "region", "country", "lat", "lon", "users"]
    return pd.DataFrame(rows, columns=columns).astype({"lat": float, "lon": float, "users": "Int64"})


def check_counting(per: str, min_count: int, min_confidence: float) -> None:
    if per not in LEVELS:
        raise GeosocialError(f"homes are not counted per {per!r}; choose from {', '.join(LEVELS)}")
    if min_count < 1:
        raise GeosocialError(f"the least count must be 1 or more, and is {min_count}")
    if not 0 <= min_confidence <= 1:
        raise GeosocialError(f"the least confidence must be from 0 to 1, and is {min_confidence}")


def _area_of(town: Place, per: str) -> Place | None:
    """A town that is in no district or region stands for itself."""
    if per == "country":
        return world().country(town.country)
    row = world().within_keys(town).get(per)
    return world().place(row) if isinstance(row, int) else town


def check_key(key: bytes) -> bytes:
    if len(key) < LEAST_KEY_BYTES:
        raise GeosocialError(
            f"a key must have {LEAST_KEY_BYTES} bytes or more, since a short one can be guessed; make one with: "
            'python -c "import secrets; print(secrets.token_hex())"'
        )
    return key


def user_rows(homes: Mapping[Hashable, Home], key: bytes | None = None, ids: bool = False) -> pd.DataFrame:
    """A pseudonym is a keyed hash of the id. With no `key`, a random one is used and forgotten.

    The rows are in the order of their names, since that of the input would tell who is who.
    """
    secret = secrets.token_bytes() if key is None else check_key(key)

    def name(user: Hashable) -> str:
        return str(user) if ids else "u" + hmac.digest(secret, str(user).encode(errors="replace"), "sha256")[:10].hex()

    rows: list[tuple] = [
        (
            name(user),
            *(home.town.id, home.town.name, home.town.district, home.town.region, home.town.country, *home[:2]),
            *(getattr(home, confidence) for confidence in _CONFIDENCES),
            ", ".join(home.evidence),
        )
        for user, home in homes.items()
    ]
    columns = ["user", "town_id", "town", "district", "region", "country", "lat", "lon", *_CONFIDENCES, "evidence"]
    return pd.DataFrame(sorted(rows, key=lambda row: row[0]), columns=columns)
