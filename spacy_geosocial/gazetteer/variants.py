"""Other ways in which people write a name."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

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
_DEMONYM = re.compile(r"(.{3,}?)(?:v?i?ans?|ese|ish|is?|ites|ers)")
_STEM_ENDINGS = ("", "a", "e", "o", "y", "ia", "as", "ey", "ain", "land")
_VOWELS = tuple("aeiouy")
_IRREGULAR_DEMONYMS = {
    **{"greek": "greece", "french": "france", "dutch": "netherlands", "swiss": "switzerland", "thai": "thailand"},
    **{"spanish": "spain", "scottish": "scotland", "canadian": "canada", "irish": "ireland", "welsh": "wales"},
    **{"danish": "denmark", "norwegian": "norway", "swedish": "sweden", "german": "germany", "afghan": "afghanistan"},
    **{"filipino": "philippines", "philippine": "philippines", "portuguese": "portugal", "lebanese": "lebanon"},
    **{"belgian": "belgium", "finnish": "finland", "polish": "poland", "czech": "czechia", "english": "england"},
}


def abbreviations(name: str) -> Iterator[str]:
    """The name with "Saint" for "St", "Ft" for "Fort" and so on."""
    if " " in name or "-" in name:
        for match in _SWAPPABLE.finditer(name):
            yield name[: match.start()] + _SWAPS[match[0]] + name[match.end() :]


def without_unit(name: str) -> str:
    """ "Harris" for "Harris County", and "Rieti" for "Provincia di Rieti"."""
    return _UNIT.sub("", name)


def demonym_stems(key: str) -> list[str]:
    """The names that a word may be the demonym of. Most are no name at all."""
    if irregular := _IRREGULAR_DEMONYMS.get(key) or _IRREGULAR_DEMONYMS.get(key.removesuffix("s")):
        return [irregular]
    match = _DEMONYM.fullmatch(key)
    return [match[1] + ending for ending in _STEM_ENDINGS] if match else []


def slips_of(key: str) -> list[str]:
    """What a key could be with one letter dropped, added, changed or swapped. The first letter is seldom the slip."""
    splits = [(key[:cut], key[cut:]) for cut in range(1, len(key) + 1)]
    slips = {left + right[1:] for left, right in splits} | {left + right[1::-1] + right[2:] for left, right in splits}
    slips |= {left + letter + right for left, right in splits for letter in ascii_lowercase}
    # Consonants tell villages apart from the towns that they rhyme with; vowels are what people get wrong.
    slips |= {left + vowel + right[1:] for left, right in splits if right[:1] in _VOWELS for vowel in _VOWELS}
    return sorted(slips - {key})
