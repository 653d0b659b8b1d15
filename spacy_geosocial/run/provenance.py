import platform
from datetime import UTC, datetime
from typing import Any

import spacy
from spacy.language import Language

from spacy_geosocial.about import __version__
from spacy_geosocial.gazetteer import world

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
            "components": {name: dict(nlp.get_pipe_config(name)) for name in nlp.pipe_names},
        },
        "gazetteers": [world().about],
    }
