"""A file of any format, through whatever it is compressed or archived in."""

import io
import os
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.formats import streams
from spacy_geosocial.posts.formats.docbins import read_docbin
from spacy_geosocial.posts.formats.frames import read_parquet
from spacy_geosocial.posts.formats.json_values import JsonValues
from spacy_geosocial.posts.formats.lines import open_file
from spacy_geosocial.posts.formats.texts import read_text
from spacy_geosocial.posts.formats.workbooks import read_workbook
from spacy_geosocial.posts.inputs import COMPRESSED, STANDARD_INPUT, InputFile, in_order, is_hidden, why_left_out
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.platforms.twitter_archive import PREFIX
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import MAX_UNPACKED_BYTES, Damaged, Item, NoPosts, Record, Source
from spacy_geosocial.posts.values import Fields, as_objects

MAX_LAYERS = 4  # compressed files in a compressed archive take three
_ZLIB = b"\x78\x9c"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IN_A_WORKBOOK = re.compile(r"xl/workbook\.|content\.xml$")

Read = Callable[[int], bytes]


class Origin(NamedTuple):
    name: str
    open_beside: Callable[[str], IO[bytes]] | None = None  # another file of its folder, by name
    layers: int = 0

    def inside(self, name: str, open_beside: Callable[[str], IO[bytes]] | None) -> Origin:
        if self.layers >= MAX_LAYERS:
            raise NoPosts(f"it is compressed or archived more than {MAX_LAYERS} times over")
        return Origin(name, open_beside, self.layers + 1)


def read_file(given: InputFile, reading: Reading) -> Iterator[Item]:
    if given.left_out:
        raise NoPosts(given.left_out)
    if (path := given.path) == STANDARD_INPUT:
        reading.live = True
        yield from _read_bytes(streams.counted(streams.standard_input, reading), Origin("standard input"), reading)
        return
    origin = Origin(str(path), lambda name: path.with_name(name).open("rb"))
    reading.live = reading.options.follow or not path.is_file()
    while reading.options.follow and path.is_file():
        with io.FileIO(path) as unbuffered:
            growing = streams.Growing(path, unbuffered)
            try:
                yield from _read_bytes(streams.counted(growing.read, reading), origin, reading)
            except NoPosts:
                if not growing.ended:
                    raise
            growing.wait_for_another()
    with open_file(path) as file:
        yield from _read_bytes(streams.counted(file.read1, reading), origin, reading, file if file.seekable() else None)
        # Some formats are not read in order.
        reading.bytes_read = max(reading.bytes_read, os.fstat(file.fileno()).st_size)


def _read_bytes(read: Read, origin: Origin, reading: Reading, seekable: IO[bytes] | None = None) -> Iterator[Item]:
    head, file = streams.with_head(read, reading.live)
    if decompressor := streams.decompressor(head, file):
        inner = origin.inside(COMPRESSED.sub("", origin.name), origin.open_beside)
        yield from _read_bytes(streams.unpacked(decompressor.read1), inner, reading)
    elif head.startswith(_ZLIB):
        yield from read_docbin(file, reading)
    elif head[257:262] == b"ustar":
        yield from _read_tar(file, origin)
    elif head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PAR1\x15", _OLD_OFFICE)):
        if reading.options.follow:
            raise GeosocialError("it is not written a line at a time, so it cannot be followed")
        with _whole(file, seekable) as whole:
            if head.startswith(b"PAR1"):
                yield from read_parquet(whole, reading)
            elif head.startswith(b"PK"):
                yield from _read_zip(whole, origin, reading)
            else:
                yield from read_workbook(whole, origin.name, reading)
    else:
        yield from read_text(head, file, origin.name, partial(_records_beside, origin), reading)


@contextmanager
def _whole(file: io.BufferedReader, seekable: IO[bytes] | None) -> Iterator[IO[bytes]]:
    """For the formats that have their index at the end."""
    if seekable:
        seekable.seek(0)
        yield seekable
        return
    with tempfile.TemporaryFile() as copy:
        while data := file.read1(streams.BLOCK):
            if copy.write(data) + copy.tell() > MAX_UNPACKED_BYTES:
                raise GeosocialError(f"it is over the limit of {MAX_UNPACKED_BYTES:,} bytes: give it as a plain file")
        copy.seek(0)
        yield copy


def _read_zip(file: IO[bytes], origin: Origin, reading: Reading) -> Iterator[Item]:
    import zipfile

    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise Damaged("the Excel or ZIP file is cut off or damaged") from error
    if any(map(_IN_A_WORKBOOK.match, archive.namelist())):
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise GeosocialError(f"the workbook unpacks to over {MAX_UNPACKED_BYTES:,} bytes: save it as CSV")
        file.seek(0)
        yield from read_workbook(file, origin.name, reading)
        return

    def open_member(name: str) -> IO[bytes]:
        try:
            return archive.open(name)
        except (NotImplementedError, RuntimeError) as error:
            raise NoPosts("it has a password, or is compressed in an unknown way: unpack it first") from error
        except (zipfile.BadZipFile, OSError, ValueError) as error:
            raise Damaged("the ZIP file is cut off or damaged") from error

    def open_beside(name: str, other: str) -> IO[bytes]:
        return open_member(str(PurePosixPath(name).with_name(other)))

    for name in in_order(name for name in archive.namelist() if name and not name.endswith("/")):
        yield from _member(origin, name, partial(open_member, name), partial(open_beside, name), rereadable=True)
        reading.bytes_read = file.tell()


def _read_tar(file: io.BufferedReader, origin: Origin) -> Iterator[Source]:
    import tarfile

    try:
        with tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                if member.isfile() and (content := archive.extractfile(member)):
                    yield from _member(origin, member.name, lambda: content, None, rereadable=False)
            # tarfile takes a header that is cut off or damaged for the end, which is two blocks of zeros.
            rest: Any = archive.fileobj
            if rest.tell() < archive.offset + tarfile.BLOCKSIZE or rest.read(tarfile.BLOCKSIZE).strip(b"\0"):
                raise tarfile.ReadError
    except tarfile.TarError as error:
        raise Damaged("the tar file is cut off or damaged") from error


def _member(
    archive: Origin,
    name: str,
    open_it: Callable[[], IO[bytes]],
    open_beside: Callable[[str], IO[bytes]] | None,
    rereadable: bool,
) -> Iterator[Source]:
    origin = archive.inside(f"{archive.name}/{name}", open_beside)

    def read(reading: Reading) -> Iterator[Item]:
        if cause := why_left_out(name):
            raise NoPosts(cause)
        with open_it() as member:
            yield from _read_bytes(streams.unpacked(member.read), origin, reading)

    if not any(map(is_hidden, PurePosixPath(name).parts)):
        yield Source(origin.name, read, rereadable)


def _records_beside(origin: Origin, name: str) -> list[Fields]:
    """Of another part of a Twitter archive. Its tweets can be read without it."""
    with suppress(OSError, KeyError, GeosocialError):
        if origin.open_beside:
            with origin.open_beside(name) as member:
                head, file = streams.with_head(streams.unpacked(member.read), live=False)
                if prefix := PREFIX.match(head.decode("utf-8-sig", "replace")):
                    values = JsonValues(file, "utf-8-sig", Reading(ReadOptions(), Counter(), None), prefix.end())
                    return as_objects([value.fields for value in values if isinstance(value, Record)])
    return []
