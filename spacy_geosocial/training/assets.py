"""Gets a project's assets and enforces their checksums, which `spacy project assets` only warns of."""

import argparse
import shutil
import sys
from pathlib import Path

from weasel.cli.assets import project_assets
from weasel.util import get_checksum, load_project_config


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder laid out like assets/, used before any download")
    mirror = parser.parse_args().mirror
    project = Path.cwd()
    checksums = {Path(asset["dest"]): asset["checksum"] for asset in load_project_config(project)["assets"]}

    def faulty() -> list[Path]:
        return [path for path, checksum in checksums.items() if not path.is_file() or get_checksum(path) != checksum]

    for path in faulty():
        if (copy := mirror / path.relative_to("assets")).is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy, path)
    if faulty():
        project_assets(project)
    if paths := faulty():
        sys.exit(f"missing, or not what project.yml's checksum says: {', '.join(map(str, paths))}")


if __name__ == "__main__":
    main()
