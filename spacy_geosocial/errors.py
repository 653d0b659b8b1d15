from collections.abc import Iterator
from contextlib import contextmanager


class GeosocialError(ValueError):
    """A fault that the user can mend. Its message is one line that names the cause."""


@contextmanager
def needing_extra(extra: str, feature: str) -> Iterator[None]:
    """Around the import of an optional library."""
    try:
        yield
    except ImportError as error:
        command = f'pip install "spacy-geosocial[{extra}]"'
        if extra == "embed":
            command += ", after `make gensim` or `conda install -c conda-forge gensim`, as pip cannot build it"
        raise GeosocialError(f"{feature} needs the {extra} extra ({error}): {command}") from error
