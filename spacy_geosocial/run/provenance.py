import platform
from datetime import UTC, datetime
from typing import Any

import spacy
from spacy.language import Language

from spacy_geosocial.about import __version__
from spacy_geosocial.gazetteer.atlas import atlas_of

FORMAT_VERSION = 1


def describe_run(nlp: Language, command: str, settings: dict[str, Any]) -> dict[str, Any]:
    """What it takes to cite a run and to repeat it."""
    return {
        "version": FORMAT_VERSION,
        "command": command,
        "started": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "settings": settings,
        "software": {"spacy_geosocial": __version__, "spacy": spacy.__version__, "python": platform.python_version()},
        "pipeline": {
            "name": nlp.meta["name"],
            "version": nlp.meta["version"],
            "components": {name: _settings_of(nlp, name) for name in nlp.pipe_names},
        },
        "gazetteers": atlas_of(nlp).about,
    }


def _settings_of(nlp: Language, name: str) -> dict[str, Any]:
    config = dict(nlp.get_pipe_config(name))
    return config | {"gazetteers": atlas_of(nlp).region_names} if "gazetteers" in config else config
