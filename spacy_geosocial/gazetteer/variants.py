"""Other ways in which people write a name."""

import re
from collections.abc import Iterator

_SHORT_FORMS = {"Saint": "St", "Sainte": "Ste", "Fort": "Ft", "Mount": "Mt", "County": "Co", "Township": "Twp"}
_SWAPS = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items() if short != "Co"}
_SWAPPABLE = re.compile(rf"\b({'|'.join(_SWAPS)})\b")

_UNITS = (
    "county|district|province|prefecture|region|state|governorate|department|division|municipality|parish|borough|"
    "regency|canton|territory|oblast'?|rayon|raion|okrug|kommune?|shi|sheng|gun|ilçesi|shire|council|census area"
)
_UNITS_BEFORE = (
    "provincia|provincie|departamento|département|municipio|município|partido|distrito|región|regione|estado|comuna|"
    "kabupaten|kota|amphoe|huyện|powiat|gemeente|landkreis|bezirk|okres|cantón|arrondissement|city|commune|"
    "metropolitan city|città metropolitana|royal borough"
)
_UNIT = re.compile(
    rf"^(?:{_UNITS_BEFORE}|{_UNITS}) (?:(?:of(?: the)?|de la|del?|di|du|des) |d['’])?| (?:{_UNITS})$", re.IGNORECASE
)


def abbreviations(name: str) -> Iterator[str]:
    """The name with "Saint" for "St", "Ft" for "Fort" and so on."""
    if " " in name or "-" in name:
        for match in _SWAPPABLE.finditer(name):
            yield name[: match.start()] + _SWAPS[match[0]] + name[match.end() :]


def without_unit(name: str) -> str:
    """ "Harris" for "Harris County", and "Rieti" for "Provincia di Rieti"."""
    return _UNIT.sub("", name)
