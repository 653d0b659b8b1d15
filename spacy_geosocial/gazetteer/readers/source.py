"""Opening any file that a gazetteer is built from. Its content tells its format: files are often named wrongly."""

import bz2
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers import geojson, geonames
from spacy_geosocial.gazetteer.readers.features import GEONAMES_LICENCE, OSM_LICENCE, Address, Credit, Feature
from spacy_geosocial.gazetteer.readers.osm import read_osm
from spacy_geosocial.gazetteer.readers.table import read_csv
from spacy_geosocial.packed import MAGIC
from spacy_geosocial.posts.formats.lines import as_text, open_file

SAMPLE_BYTES = 1_000_000
_OSM_XML = re.compile(r"<osm[\s>]")
_JSON = re.compile(r'^(?:\[\s*)?\{|^\[\s*\]|"type" ?: ?"Feature')
_SIGNATURES = {
    b"\0\0\x27\x0a": "a shapefile",
    b"\xd0\xcf\x11\xe0": "an Excel file",
    b"SQLite format": "a GeoPackage or another database",
    b"PAR1": "Parquet",
    b"%PDF": "a PDF",
}
_ZIP_MEMBERS = {"workbook.xml": "an Excel file", ".shp": "a zipped shapefile", ".kml": "KMZ"}

Features = Iterator[Feature | Address]


def open_source(path: Path, encoding: str | None = None) -> tuple[Credit, Features]:
    """The features are read as they are asked for. `encoding` is a CSV's: the other formats fix their own."""
    with _naming(path):
        licence, features = _open(path, encoding)
    return Credit(path.name, licence), _at_least_one(path, features)


def _open(path: Path, encoding: str | None) -> tuple[str, Features]:
    if path.is_fifo() or path.is_char_device():
        raise GeosocialError("it is not a regular file: save it as one")
    with open_file(path) as file, as_text(file) as text:
        start = file.read(SAMPLE_BYTES)
        sample = start.decode(text.encoding, "replace").lstrip()
    if b"OSMHeader" in start[:20]:
        return OSM_LICENCE, read_osm(path, "pbf")
    if start.startswith((b"\x1f\x8b", b"BZh")):
        unpack, osmium_format = (bz2.open, "osm.bz2") if start.startswith(b"BZh") else (gzip.open, "osm.gz")
        with unpack(path) as unpacked:
            if not _OSM_XML.search(unpacked.read(4096).decode(errors="replace")):
                raise GeosocialError("it is compressed, and is not OpenStreetMap's XML: unpack it")
        return OSM_LICENCE, read_osm(path, osmium_format)
    if start.startswith(b"PK\x03\x04"):
        return GEONAMES_LICENCE, _named(path, geonames.read_zip(path, _dump_in_zip(path)))
    if start.startswith(MAGIC):
        raise GeosocialError("it is built already: give its sources, or lay both over the world with --gazetteer")
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise _unsupported(kind)
    if "\0" in sample.partition("\n")[0] or {"\0", "\ufffd"} <= set(sample[:1000]):
        raise GeosocialError("it holds binary data, and is not OpenStreetMap, GeoNames, CSV or GeoJSON")
    if re.match(r"<[?!a-z]", sample):
        if not _OSM_XML.search(sample):
            raise _unsupported("KML" if "<kml" in sample else "XML or HTML, but not OpenStreetMap's")
        return OSM_LICENCE, read_osm(path, "osm")
    if _JSON.search(sample[:300]):
        return OSM_LICENCE if geojson.OSM_SIGNS.search(sample) else "", _named(path, geojson.read_geojson(path))
    if geonames.FIRST_ROW.match(sample):
        return GEONAMES_LICENCE, _named(path, geonames.read_dump(path))
    return "", _named(path, read_csv(path, encoding))


def _dump_in_zip(path: Path) -> str:
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        for ending, kind in _ZIP_MEMBERS.items():
            if any(name.lower().endswith(ending) for name in names):
                raise _unsupported(kind)
        texts = [name for name in names if name.endswith(".txt") and not name.endswith("readme.txt")]
        # Bit 0 marks a member that needs a password.
        if len(texts) == 1 and not archive.getinfo(texts[0]).flag_bits & 1:
            with archive.open(texts[0]) as member:
                if geonames.FIRST_ROW.match(member.read(SAMPLE_BYTES).decode(errors="replace")):
                    return texts[0]
    raise GeosocialError("it is a ZIP file, and not one dump of GeoNames' places: unpack it")


def _unsupported(kind: str) -> GeosocialError:
    return GeosocialError(f"it is {kind}: save it as CSV or GeoJSON")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except GeosocialError as error:
        raise GeosocialError(f"{path}: {error}") from error
    except (BadZipFile, EOFError, NotImplementedError, OSError, zlib.error) as error:
        raise GeosocialError(f"{path}: it is damaged or cut off ({error}): get it again") from error


def _named(path: Path, features: Features) -> Features:
    with _naming(path):
        yield from features


def _at_least_one(path: Path, features: Features) -> Features:
    if (first := next(features, None)) is None:
        raise GeosocialError(f"{path}: it holds no named places")
    yield first
    yield from features
