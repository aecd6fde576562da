"""Progress on standard error: a bar on a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from gistkey.cli.messages import say

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")
QUIET_SECONDS = 1.0
"""Work that ends this soon after its first result shows no bar."""
LOG_SECONDS = 60.0


class Progress:
    """A context manager. Call `show` as work is done, or wrap the work in `track`."""

    def __init__(self, label: str = "Extracting", *, hidden: bool = False) -> None:
        self._label, self._hidden = label, hidden
        self._on_terminal = sys.stderr.isatty()
        self._bar: rich.progress.Progress | None = None
        self._first: tuple[float, int] | None = None
        self._next = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def track(self, items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
        for count, item in enumerate(items, 1):
            yield item
            self.show(count, lambda: count / total if total else None)  # noqa: B023

    def show(self, records: int, done: Callable[[], float | None] = lambda: None) -> None:
        """`done` gives the share of the work that is done, from 0 to 1, if that is known."""
        now = time.monotonic()
        if self._hidden or now < self._next:
            return
        if self._first is None:
            self._first = now, records
            self._next = now + (QUIET_SECONDS if self._on_terminal else LOG_SECONDS)
            return
        rate = (records - self._first[1]) / max(now - self._first[0], 1e-6)
        share = done()
        status = f"{records:,} records, {rate:,.0f} a second"
        self._next = now + (0.1 if self._on_terminal else LOG_SECONDS)
        if not self._on_terminal:
            say(f"{self._label}: {status}" + (f", {share:.0%} done." if share else "."))
            return
        bar = self._bar = self._bar or self._start_bar()
        total = None if share is None else 1.0
        bar.update(bar.task_ids[0], completed=share, total=total, status=status, refresh=True)

    def say(self, message: str) -> None:
        """Print a line, with the bar out of its way."""
        self.__exit__()
        self._bar = None
        say(message)

    def _start_bar(self) -> "rich.progress.Progress":
        from rich import console, progress

        bar = progress.Progress(
            progress.TextColumn(self._label),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[status]}"),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task("", total=None, status="")
        bar.start()
        return bar
