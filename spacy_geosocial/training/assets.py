"""Gets a project's assets and enforces their checksums, which `spacy project assets` only warns of."""

import argparse
import gzip
import shutil
import sys
import tarfile
from collections.abc import Iterable, Sequence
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
            _download(asset, new)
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


def _download(asset: Asset, path: Path) -> None:
    fetch_asset(Path.cwd(), asset["url"], path)
    if path.exists() and tarfile.is_tarfile(path):
        path.write_bytes(_unpacked(path, asset.get("joined")))


def _unpacked(path: Path, joined: dict[str, str] | None) -> bytes:
    """The archive's file of the same name or, one after another, the files of a `folder` that a `list` names."""
    with tarfile.open(path) as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}

    def content(name: str) -> bytes:
        return next((content for member, content in files.items() if f"/{member}".endswith(f"/{name}")), b"")

    if not joined:
        return content(path.name)
    return b"".join(content(f"{joined['folder']}/{name}") for name in content(joined["list"]).decode().split())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_geosocial.training.assets", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder laid out like assets/, used before any download")
    parser.add_argument("paths", type=Path, nargs="*", default=[Path(FOLDER)], help="any outside assets/ is skipped")
    args = parser.parse_args(arguments)
    try:
        for asset in assets_under(filter(_is_ours, args.paths)):
            fetch(asset, args.mirror)
    except (GeosocialError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
