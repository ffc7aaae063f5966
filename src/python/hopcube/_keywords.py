"""Spells Python values as the command line's options, and runs a subcommand on them."""

import inspect
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np

from . import _core
from ._progress import Show, choose_show
from ._tables import from_array, state_text, to_table
from .network import Network, Table

_Value: TypeAlias = bool | str | bytes | _core.Table
_Function = TypeVar("_Function", bound=Callable[..., Any])
_PATHS = (str, bytes, os.PathLike)

# Python reserves `from` and `as`.
_RENAMED = {"start": "--from", "kind": "--as", "n": "--neurons"}


def _plain(value: Any) -> _Value:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return os.fsencode(value) if isinstance(value, _PATHS) else str(value)


def _numbers(value: Any) -> _Value:
    if type(value) is np.ndarray:
        return from_array(value)
    if isinstance(value, Table):
        return value._result.table()
    if isinstance(value, Network):
        return value._network.weights()
    return os.fsencode(value) if isinstance(value, _PATHS) else to_table(value)


def _names(value: Any) -> _Value:
    if isinstance(value, _PATHS):
        return os.fsencode(value)
    table = _core.Table()
    table.column_names = [str(name) for name in value]
    return table


def _joined(separator: str, spell: Callable[[Any], str] = str) -> Callable[[Any], str]:
    def join(value: Any) -> str:
        is_single = isinstance(value, str) or not np.iterable(value)
        return str(value) if is_single else separator.join(map(spell, value))

    return join


def _interval(value: Any) -> str:
    if isinstance(value, range):
        return f"{value.start}..{value.stop - 1}" if value.step == 1 else str(value)
    return _joined("..")(value)


_SPELLINGS: dict[str, Callable[[Any], _Value]] = {
    "threshold": _numbers,
    "patterns": _numbers,
    "names": _names,
    "start": state_text,
    "order": _joined(",", _joined("+")),
    "claim": _joined(","),
    "lengths": _joined(",", _interval),
    "n": _interval,
    "integers": _interval,
}


class Subcommand:
    """A subcommand, whose options are the keys of the TypedDict `keywords`, and `more`."""

    def __init__(self, name: str, argument: str, keywords: type, *more: str) -> None:
        self.name = name
        self.argument = argument
        self.help = _core.option_help(name)
        self.options = {
            keyword: _RENAMED.get(keyword, "--" + keyword.replace("_", "-"))
            for keyword in (*more, *keywords.__annotations__)
        }
        # The text that a terminal gets lists only the first few attractors or states.
        self._always: dict[str, _Value] = {"--json": True} if "--json" in self.help else {}

    def run(self, subject: Any, keywords: Mapping[str, Any]) -> tuple[_core.Result, Show]:
        options = self._always.copy()
        if isinstance(subject, Network):
            options["--states"] = subject.states
            if subject._network.has_threshold():
                options["--threshold"] = subject._network.threshold()
        if subject is not None or self.name != "verify":
            options[self.argument] = (str if self.argument == "FAMILY" else _numbers)(subject)
        for keyword, value in keywords.items():
            if keyword not in self.options:
                raise TypeError(f"unexpected keyword argument {keyword!r}")
            if value is not None and keyword != "progress":
                options[self.options[keyword]] = _SPELLINGS.get(keyword, _plain)(value)
        show = choose_show(keywords.get("progress"))
        return _core.run(self.name, options, show), show

    def documents(self, function: _Function) -> _Function:
        """Adds the subcommand's help for each keyword to a function's docstring."""
        lines = [
            f"    {k}: {self.help[name]}" for k, name in self.options.items() if name in self.help
        ]
        function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *lines])
        return function
