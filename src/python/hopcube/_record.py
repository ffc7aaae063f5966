"""Typed views of results. A subclass declares its fields; each is converted when first read."""

import functools
import json
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._progress import Show

if TYPE_CHECKING:
    import pandas

_NEURON_VALUES = {"1": 1, "0": 0, "-1": -1} | {
    f"{re}{sign}i": complex(re, im) for re in (1, -1) for sign, im in (("+", 1), ("-", -1))
}


def _neurons(state: str) -> list[complex]:
    return [_NEURON_VALUES[word] for word in state[1:-1].split()]


State: TypeAlias = Annotated[NDArray[Any], lambda state: np.array(_neurons(state))]
States: TypeAlias = Annotated[NDArray[Any], lambda states: np.array(list(map(_neurons, states)))]


def _converter(hint: Any) -> Callable[[Any], Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return typing.cast(Callable[[Any], Any], arguments[1])
    if origin in (typing.Union, types.UnionType):
        return _converter(arguments[0])
    if origin is list:
        convert = _converter(arguments[0])
        return lambda items: list(map(convert, items))
    if hint in (Fraction, float) or (origin is None and issubclass(hint, Record)):
        return typing.cast(Callable[[Any], Any], hint)
    return lambda value: value


def _read_fields(record: type) -> dict[str, Callable[[Any], Any]]:
    hints = typing.get_type_hints(record, include_extras=True)
    return {name: _converter(hint) for name, hint in hints.items() if not name.startswith("_")}


_fields: Callable[[type], dict[str, Callable[[Any], Any]]] = functools.cache(_read_fields)


class Record:
    """Fields over a mapping. One that does not apply to a result is None."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def _raw(self, name: str) -> Any:
        return self._values.get(name)

    if not TYPE_CHECKING:  # so that type checkers still catch a misspelt field

        def __getattr__(self, name: str) -> Any:
            convert = _fields(type(self)).get(name)
            if convert is None:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            raw = self._raw(name)
            value = self.__dict__[name] = None if raw is None else convert(raw)
            return value

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *_fields(type(self))}

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self._shown or _fields(type(self)))
        shown = ", ".join(f"{name}={value}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"


class Result(Record):
    """What one call returned. `str` gives the command line's text."""

    def __init__(self, result: _core.Result, show: Show = None) -> None:
        self._result = result
        self._show = show

    @functools.cached_property
    def _values(self) -> Mapping[str, Any]:  # type: ignore[override]
        return typing.cast(Mapping[str, Any], json.loads(self.to_json()))

    def to_json(self) -> str:
        """What the command line writes under --json."""
        return self._result.json(self._show)

    def __str__(self) -> str:
        return self._result.text(self._show).removesuffix("\n")


def to_frame(records: Iterable[Record], columns: Iterable[str]) -> "pandas.DataFrame":
    import pandas

    names = list(columns)
    return pandas.DataFrame([[getattr(r, name) for name in names] for r in records], columns=names)
