"""Gets a project's assets and enforces their checksums, which `spacy project assets` only warns of."""

import argparse
import gzip
import shutil
import sys
import tarfile
from pathlib import Path

from weasel.cli.assets import project_assets
from weasel.util import get_checksum, load_project_config


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder laid out like assets/, used before any download")
    mirror = parser.parse_args().mirror
    project = Path.cwd()
    checksums = {Path(asset["dest"]): asset.get("checksum") for asset in load_project_config(project)["assets"]}

    def faulty() -> list[Path]:
        return [
            path for path, wanted in checksums.items() if not path.is_file() or wanted not in (None, get_checksum(path))
        ]

    for path in faulty():
        if (copy := mirror / path.relative_to("assets")).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy, path)
        elif (copy := copy.with_name(f"{copy.name}.gz")).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(gzip.decompress(copy.read_bytes()))
    if faulty():
        project_assets(project)
    # Some are published only inside an archive.
    for path in (path for path in faulty() if path.is_file() and tarfile.is_tarfile(path)):
        with tarfile.open(path) as archive:
            members = (archive.extractfile(member) for member in archive if Path(member.name).name == path.name)
            contents = [member.read() for member in members if member]
        path.write_bytes(b"".join(contents))
    if paths := faulty():
        sys.exit(f"missing, or not what project.yml's checksum says: {', '.join(map(str, paths))}")


if __name__ == "__main__":
    main()
