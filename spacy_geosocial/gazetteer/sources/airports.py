import re
from collections.abc import Iterator

import airportsdata

from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.writer import Entry

AIRPORT_RADIUS_KM = 2.0


def airports() -> Iterator[Entry]:
    """The airports that have an IATA code."""
    for code, record in airportsdata.load("IATA").items():
        name = record["name"]
        entry = Entry(f"icao:{record['icao']}", name, "poi", record["lat"], record["lon"], AIRPORT_RADIUS_KM)
        entry.country = record["country"]
        entry.fame = 2.0 if "International" in name else 0.5
        stem = re.sub(r"( International| Regional| Municipal)? Airport$", "", name)
        entry.add_names(Role.CODE, [code])
        entry.add_names(
            Role.COMMON, [f"{stem} Airport", f"{code} Airport", record["city"] and f"{record['city']} Airport"]
        )
        # "London Heathrow Airport" is Heathrow Airport.
        if stem.startswith(f"{record['city']} "):
            entry.add_names(Role.COMMON, [f"{stem.removeprefix(record['city'])} Airport".strip()])
        yield entry
