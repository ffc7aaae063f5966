"""Where the progress of a long call goes."""

import sys
from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[str, float], object] | None
Show: TypeAlias = Callable[[str, float, str], None] | None

_shown_width = 0


def choose_show(progress: Progress) -> Show:
    """What the extension calls with a phase, the fraction done and a line: all empty at the end."""
    if progress is None:
        return _show_if_watched
    if not callable(progress):
        return _show_line if progress else None

    def call(phase: str, done: float, _line: str) -> None:
        if phase:
            progress(phase, done)

    return call


def _show_if_watched(phase: str, done: float, line: str) -> None:
    if "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty()):
        _show_line(phase, done, line)


def _show_line(phase: str, _done: float, line: str) -> None:
    global _shown_width
    # Notebooks know no escape code to erase a line, so it is overwritten.
    if line or (_shown_width and not phase):
        print(f"\r{line:{_shown_width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        _shown_width = len(line)
