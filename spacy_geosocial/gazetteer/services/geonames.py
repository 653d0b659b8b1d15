"""A country's dump from GeoNames."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.services.client import Client
from spacy_geosocial.gazetteer.store import world

DEFAULT = "https://download.geonames.org/export/dump"
MOST_UNPACKED_BYTES = 2_000_000_000


def download_country(client: Client, code: str, url: str = DEFAULT) -> Path:
    """The whole `XX.zip`, in the cache. `code` is a two-letter code or a name, and `url` the folder of the dumps."""
    code = _country_code(code)

    def check(path: Path) -> None:
        try:
            with ZipFile(path) as archive:
                archive.getinfo(f"{code}.txt")
                if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES or archive.testzip():
                    raise ValueError("no whole dump")
        except (BadZipFile, EOFError, OSError, RuntimeError, zlib.error) as error:
            raise ValueError("no whole zip") from error

    name = f"{code}.zip"
    address = f"{url.rstrip('/')}/{name}"
    client.get(address, {}, check, name=name)
    return client.path(address, {}, name)


def _country_code(text: str) -> str:
    if world().country(code := text.strip().upper()):
        return code
    codes = sorted({place.country for place in world().find(text) if place.kind == "country" and place.country})
    if len(codes) > 1:
        raise GeosocialError(f"{text!r} is more than one country; give its code: {' or '.join(codes)}")
    if not codes:
        raise GeosocialError(f"{text!r} is no country; give a name or a two-letter code, such as Nepal or NP")
    return codes[0]
