"""Counts of what was read."""

from collections.abc import Callable
from dataclasses import dataclass, field


def _unknown() -> None:
    return None


@dataclass
class Tally:
    """Give one to `read`, which counts in it as it goes. `str(tally)` is the summary."""

    files: int = 0
    records: int = 0
    """Records that were read; those with an error are not among them."""
    title_only: int = 0
    empty: int = 0
    errors: int = 0
    """Records and files that could not be read."""
    left_out: int = 0
    """Files in folders that are of no kind that we read."""
    first_left_out: list[str] = field(default_factory=list)
    position: Callable[[], float | None] = field(default=_unknown, compare=False, repr=False)
    """Gives the share of the current file that has been read, if that is known."""

    def leave_out(self, name: str) -> None:
        self.left_out += 1
        if self.left_out <= 3:
            self.first_left_out.append(name)

    def __str__(self) -> str:
        summary = f"Read {_count(self.records, 'record')} from {_count(self.files, 'file')}"
        notes = [
            f"{count:,} {note}"
            for count, note in [
                (self.title_only, "with a title but no abstract or text"),
                (self.empty, "empty"),
            ]
            if count
        ]
        summary += f" ({', '.join(notes)})." if notes else "."
        if self.errors:
            summary += f" {self.errors:,} more could not be read."
        if self.left_out:
            names = ", ".join(self.first_left_out) + (", …" if self.left_out > 3 else "")
            summary += f" Left out {_count(self.left_out, 'file')} of another kind: {names}."
        return summary


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
