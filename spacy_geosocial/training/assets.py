"""Gets a project's assets and enforces their checksums, which `spacy project assets` only warns of."""

import argparse
import gzip
import shutil
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
from weasel.cli.assets import fetch_asset
from weasel.util import get_checksum

from spacy_geosocial.errors import GeosocialError

Asset = dict[str, Any]
PROJECT = Path("project.yml")
FOLDER = "assets"


def assets_under(paths: Iterable[Path]) -> list[Asset]:
    """Those of the project in the working folder that are one of these files, or lie in one of these folders."""
    project: Any = srsly.read_yaml(PROJECT) if PROJECT.exists() else {}
    wanted = [path.resolve() for path in paths]
    return [
        asset for asset in project.get("assets", ()) if any(map(Path(asset["dest"]).resolve().is_relative_to, wanted))
    ]


def asset_at(path: Path) -> Asset | None:
    """Another project's assets have no licence, so they do not count."""
    return next((asset for asset in assets_under([path]) if "licence" in asset), None) if _is_ours(path) else None


def _is_ours(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(FOLDER).resolve())


def fetch(asset: Asset, mirror: Path) -> None:
    """Only a file with the right checksum is put in place, so no later step reads another."""
    path, checksum = Path(asset["dest"]), asset.get("checksum")
    if not checksum:
        raise GeosocialError(f"{path} has no checksum in {PROJECT}")
    if path.is_file() and get_checksum(path) == checksum:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        new = Path(folder, path.name).resolve()
        _copy(mirror / path.relative_to(FOLDER), new)
        if not (new.exists() and get_checksum(new) == checksum) and "url" in asset:
            new.unlink(missing_ok=True)
            _download(asset["url"], new)
        if not new.exists():
            raise GeosocialError(f"{path}: {mirror} has no copy with its checksum, and it could not be downloaded")
        if (found := get_checksum(new)) != checksum:
            raise GeosocialError(f"{path}: what was fetched has the checksum {found}, but {PROJECT} says {checksum}")
        new.replace(path)


def _copy(source: Path, path: Path) -> None:
    if source.is_file():
        shutil.copyfile(source, path)
    elif (packed := source.with_name(f"{source.name}.gz")).is_file():
        path.write_bytes(gzip.decompress(packed.read_bytes()))


def _download(url: str, path: Path) -> None:
    fetch_asset(Path.cwd(), url, path)
    # Some are published only inside an archive.
    if path.exists() and tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            members = (archive.extractfile(member) for member in archive if Path(member.name).name == path.name)
            content = b"".join(member.read() for member in members if member)
        path.write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder laid out like assets/, used before any download")
    parser.add_argument(
        "paths", type=Path, nargs="*", default=[Path(FOLDER)], help="any outside assets/ is passed over"
    )
    args = parser.parse_args()
    try:
        for asset in assets_under(filter(_is_ours, args.paths)):
            fetch(asset, args.mirror)
    except GeosocialError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
