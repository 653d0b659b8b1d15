import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkstemp
from typing import Any, TextIO

from spacy_geosocial.files import beside, naming_full_disk, sole_writer, whole_text_file
from spacy_geosocial.posts import Reject
from spacy_geosocial.posts.earlier import REJECTS
from spacy_geosocial.posts.writers import to_json


class Rejects(ExitStack):
    """The file of bad records, made at the first. It appears when the `with` block succeeds or, if live, at once."""

    def __init__(self, path: Path | None, is_live: bool) -> None:
        super().__init__()
        self.path, self._is_live = path, is_live
        self._file: TextIO | None = None

    def __enter__(self) -> Rejects:
        if self.path:
            self.enter_context(sole_writer(self.path))
            beside(self.path, "part").unlink(missing_ok=True)
            self.push(self._remove_stale)
        return self

    def _remove_stale(self, failure: type[BaseException] | None, *_: Any) -> None:
        """An earlier run's would pass for this one's."""
        if self.path and not (failure or self._file):
            self.path.unlink(missing_ok=True)

    def add(self, reject: Reject) -> None:
        if self.path is None:
            descriptor, name = mkstemp(REJECTS, "geosocial-")
            os.close(descriptor)
            self.path, self._is_live = Path(name), True
        with naming_full_disk(self.path):
            self._file = self._file or self._open(self.path)
            self._file.write(to_json(reject._asdict()) + "\n")
            self._file.flush()

    def _open(self, path: Path) -> TextIO:
        if not self._is_live:
            return self.enter_context(whole_text_file(path, beside(path, "part")))
        self.enter_context(naming_full_disk(path))
        return self.enter_context(path.open("w", encoding="utf-8", errors="backslashreplace", newline=""))
