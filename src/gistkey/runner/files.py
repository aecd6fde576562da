"""A run to one stream or one file."""

import os
import shutil
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from gistkey.errors import GistkeyError
from gistkey.export import check_target, convert_spool, whole_file, write_chunks
from gistkey.parallel import Jobs
from gistkey.readers import Tally, input_files
from gistkey.runner import journal
from gistkey.runner.fingerprints import Checksums, cannot_resume, check_same, fingerprint
from gistkey.runner.job import Job, Observer, Totals
from gistkey.runner.journal import Checkpoint

CHECKPOINT_SECONDS = 0.5
PRECIOUS_SECONDS = 60.0
"""An unfinished file that took longer than this is never started again unasked."""
_COUNTS = ("files", "records", "title_only", "empty", "errors")
RESUME_HINT = "To go on from here, run the same command with --resume."


def write_stream(
    job: Job,
    inputs: Sequence[Any],
    target: IO[bytes] | Path,
    tally: Tally,
    observer: Observer,
    *,
    jobs: Jobs = 1,
    executor: Executor | None = None,
) -> Totals:
    """Write rows to a pipe or a device as they are made."""
    totals = Totals()

    def rows() -> Generator[bytes, None, None]:
        nonlocal totals
        for data, done in job.chunks(job.read(inputs, tally), jobs, executor):
            yield data
            observer.advance(totals := totals.plus(done))

    with closing(rows()) as chunks:
        write_chunks(chunks, target, job.rows, settings=job.extractor.settings)
    return totals


def write_file(
    job: Job,
    inputs: Sequence[Any],
    path: Path,
    tally: Tally,
    observer: Observer,
    *,
    resume: bool = False,
    jobs: Jobs = 1,
    executor: Executor | None = None,
) -> Totals:
    """Write rows to `path.unfinished`, and give them the name `path` once they are all there."""
    target = check_target(path, inputs)
    if target.exists() and not target.is_file():
        return write_stream(job, inputs, target, tally, observer, jobs=jobs, executor=executor)
    target = target.resolve()
    output = Output(target, target.with_name(f".{target.name}.resume"))
    check_target(output.unfinished, [given for given in inputs if not Path(given).is_dir()])
    with output.locked(wait=False):
        start = output.starting_point(fingerprint(input_files(inputs), job.settings), resume)
        if resume and not start.size:
            observer.notice(f"There is no unfinished {path}, so this run starts at the beginning.")
        elif resume:
            observer.notice(f"Resuming after {start.totals.records:,} records.")
        totals = output.complete(job, inputs, start, tally, observer, jobs, executor).totals
        output.state.unlink()
    return totals


class Output:
    """A file that is on its way: its rows so far, and the state that says how far they are good."""

    def __init__(self, target: Path, state: Path) -> None:
        self.target = target
        self.unfinished = target.with_name(f"{target.name}.unfinished")
        self.state = state

    @contextmanager
    def locked(self, wait: bool) -> Iterator[None]:
        """Keep other runs out, and give the faults of the disk a clear message."""
        import filelock

        lock = self.state.with_suffix(".lock")
        try:
            with filelock.FileLock(lock, blocking=wait):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        lock.unlink()
        except filelock.Timeout:
            raise GistkeyError(
                f"Another run is writing {self.target}. Wait for it, or choose another name."
            ) from None
        except OSError as error:
            fault = GistkeyError(
                f"{self.target} cannot be written: {error.strerror or error}. "
                "Check that there is room, and that you may write there."
            )
            fault.__notes__ = getattr(error, "__notes__", [])
            raise fault from error

    def starting_point(self, current: dict[str, Any], resume: bool) -> Checkpoint:
        if not resume:
            self._give_up_earlier_run()
        saved = journal.load(self.state)
        if saved and saved.counts and self.target.exists():
            check_same(saved.fingerprint, current)
            return saved
        if not saved or not self.unfinished.exists():
            return Checkpoint(current)
        check_same(saved.fingerprint, current)
        if self.unfinished.stat().st_size < saved.size:
            raise cannot_resume(f"{self.unfinished} has been cut short")
        return saved

    def _give_up_earlier_run(self) -> None:
        saved = None
        with suppress(GistkeyError):
            saved = journal.load(self.state)
        if saved and saved.seconds > PRECIOUS_SECONDS and self.unfinished.exists():
            raise GistkeyError(
                f"{self.unfinished} holds {saved.totals.records:,} records of an earlier run. "
                "Add --resume to finish it, or delete that file to start again."
            )
        self.state.unlink(missing_ok=True)

    def complete(
        self,
        job: Job,
        inputs: Any,
        start: Checkpoint,
        tally: Tally,
        observer: Observer,
        jobs: Jobs = 1,
        executor: Executor | None = None,
    ) -> Checkpoint:
        """Do what is left after `start`, and publish the file."""
        if start.counts:
            vars(tally).update(start.counts)
            return start
        checksums = Checksums(job.read(inputs, tally))
        checksums.skip(start.totals.records, start.checksum)
        chunks = job.chunks(checksums.documents, jobs, executor)
        self._reached = start
        try:
            with closing(chunks), self._open(start.size) as stream:
                self._append(
                    stream, b"" if start.size else job.rows.head, chunks, checksums, observer
                )
            self._publish(job)
        except BaseException as error:
            if self._reached.totals.records:
                error.add_note(RESUME_HINT)
            else:
                self.unfinished.unlink(missing_ok=True)
                self.state.unlink(missing_ok=True)
            raise
        finished = self._reached._replace(counts={name: getattr(tally, name) for name in _COUNTS})
        journal.save(finished, self.state)
        return finished

    def _open(self, size: int) -> IO[bytes]:
        if not size:
            self.unfinished.unlink(missing_ok=True)
            self.unfinished.touch(exist_ok=False)
            if self.target.exists():
                shutil.copymode(self.target, self.unfinished)
        os.truncate(self.unfinished, size)
        return self.unfinished.open("ab")

    def _append(
        self,
        stream: IO[bytes],
        head: bytes,
        chunks: Iterator[tuple[bytes, Totals]],
        checksums: Checksums,
        observer: Observer,
    ) -> None:
        began = time.monotonic() - self._reached.seconds
        saved_at = float("-inf")
        stream.write(head)
        try:
            for data, done in chunks:
                stream.write(data)
                stream.flush()
                totals = self._reached.totals.plus(done)
                self._reached = self._reached._replace(
                    totals=totals,
                    size=stream.tell(),
                    checksum=checksums.after(totals.records),
                    seconds=time.monotonic() - began,
                )
                if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    self._save(stream)
                    saved_at = time.monotonic()
                observer.advance(totals)
        finally:
            self._save(stream)

    def _save(self, stream: IO[bytes]) -> None:
        # Rows reach the disk before the state that vouches for them.
        os.fsync(stream.fileno())
        journal.save(self._reached, self.state)

    def _publish(self, job: Job) -> None:
        if not job.rows.spooled:
            self.unfinished.replace(self.target)
            return
        with self.unfinished.open("rb") as spool, whole_file(self.target) as stream:
            convert_spool(spool, stream, job.rows, job.extractor.settings)
        self.unfinished.unlink()
