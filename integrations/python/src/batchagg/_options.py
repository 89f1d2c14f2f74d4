"""Keyword arguments as options. The jar alone knows their names and defaults."""

import os
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Scalar: TypeAlias = str | int | float | bool | os.PathLike[str]
OptionValue: TypeAlias = Scalar | Sequence[Scalar] | Mapping[str, Scalar] | None


def values_of(name: str, value: OptionValue) -> list[str]:
    """The values as the command line would have them."""
    if value is None:
        return []
    if isinstance(value, Mapping):
        separator = ":" if name == "types" else "="
        return [key + separator + _text(name, item) for key, item in value.items()]
    if isinstance(value, Sequence) and not isinstance(value, (str, bytes)):
        return [_text(name, item) for item in value]
    return [_text(name, value)]


def _text(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, (str, int, float)):
        return str(value)
    raise TypeError(
        f"Invalid {name}: expected text, a number, a bool or a path, "
        f"and got {type(value).__name__}."
    )
