"""Bytes as they come from a file, a pipe, a file that is still being written, or a decompressor."""

import io
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Damaged

BLOCK = 1 << 16
POLL_SECONDS = 0.1
_HEAD_BYTES = 1 << 18
_REMEMBERED_BYTES = 64


class Stream(io.RawIOBase):
    """Gives what `read` gives, without waiting for a buffer to fill."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def buffered(read: Callable[[int], bytes]) -> io.BufferedReader:
    return io.BufferedReader(Stream(read), BLOCK)


def counted(read: Callable[[int], bytes], reading: Reading) -> Callable[[int], bytes]:
    def read_and_count(size: int) -> bytes:
        data = read(size)
        reading.bytes_read += len(data)
        return data

    return read_and_count


def standard_input(size: int) -> bytes:
    """Not through `sys.stdin`, whose lock a waiting thread would hold when Python ends."""
    return os.read(0, size)


def unpacked(read: Callable[[int], bytes]) -> Callable[[int], bytes]:
    def read_or_say_why(size: int) -> bytes:
        try:
            return read(size)
        except GeosocialError:
            raise
        except Exception as error:  # each codec has errors of its own
            raise Damaged("the compressed data is cut off or damaged") from error

    return read_or_say_why


def decompressor(head: bytes, file: io.BufferedReader) -> io.BufferedIOBase | None:
    if head.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.GzipFile(fileobj=file)
    if head.startswith(b"BZh") and head[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
        import bz2

        return bz2.BZ2File(file)
    if head.startswith(b"\xfd7zXZ\0"):
        import lzma

        return lzma.LZMAFile(file)
    if head.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        from compression import zstd

        # The Reddit dumps were made with the longest window, which is refused by default.
        return zstd.ZstdFile(file, options={zstd.DecompressionParameter.window_log_max: 31})
    return None


def with_head(read: Callable[[int], bytes], live: bool) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, and the whole stream. A pipe is waited on only until it has given a line."""
    head, damage = bytearray(), None
    try:
        while len(head) < _HEAD_BYTES and (data := read(BLOCK)):
            head += data
            if live and b"\n" in head.lstrip(b" \t\r\n\xef\xbb\xbf"):
                break
    except Damaged as error:
        damage = error
    again = io.BytesIO(head)

    def from_the_start(size: int) -> bytes:
        if data := again.read(size):
            return data
        if damage:
            raise damage
        return read(size)

    if damage and not head:
        raise damage
    return bytes(head), buffered(from_the_start)


class Growing:
    """Reads a file as it is written. It ends only when the file is cut short, or another takes its name."""

    def __init__(self, path: Path, file: io.FileIO) -> None:
        self._path, self._file = path, file
        self._latest = b""
        self.ended = False

    def read(self, size: int) -> bytes:
        while not self.ended:
            replaced = self._is_replaced()  # asked first, so that its last lines are still read
            # A file that was emptied may have grown past our place again.
            self._file.seek(-len(self._latest), os.SEEK_CUR)
            data = self._file.read(len(self._latest) + size) or b""
            if data.startswith(self._latest) and (new := data[len(self._latest) :]):
                self._latest = data[-_REMEMBERED_BYTES:]
                return new
            self.ended = replaced or data != self._latest
            time.sleep(POLL_SECONDS)
        return b""

    def wait_for_another(self) -> None:
        while not self._path.is_file():
            time.sleep(POLL_SECONDS)

    def _is_replaced(self) -> bool:
        """Not until the new file has begun, since the writer may be finishing the old one."""
        try:
            now = self._path.stat()
        except OSError:
            return False
        return now.st_size > 0 and not os.path.samestat(now, os.fstat(self._file.fileno()))
