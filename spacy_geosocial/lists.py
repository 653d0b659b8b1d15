"""Lists of names, as a flag and an argument both take them."""

from collections.abc import Iterable

Names = str | Iterable[str]


def comma_separated(names: Names) -> list[str]:
    if not isinstance(names, str):
        return list(names)
    return [part.strip() for part in names.split(",") if part.strip()] or [names]
