"""One input, wherever it comes from, as a stream, bytes, text or lines."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePath
from typing import IO, Any

from gistkey.errors import GistkeyError

MEGABYTE = 1 << 20
MAX_WHOLE_BYTES = 1024 * MEGABYTE
"""The most that is held in memory at once: a file that does not stream, or an unpacked zip."""
MAX_RECORD_BYTES = 128 * MEGABYTE
"""The most for one document, one line or one cell."""
_HEAD_BYTES = 1 << 16
_GZIP = b"\x1f\x8b"


def decode(data: bytes) -> str:
    """Turn UTF-8, UTF-16 with a byte-order mark, or Windows-1252 into text."""
    from bs4 import UnicodeDammit

    if not data:
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


class Source:
    """An open input. It is read once, in one of the ways below; gzip is undone on the way."""

    def __init__(
        self, stream: IO[bytes], name: str, encoding: str | None = None, id: str = ""
    ) -> None:
        self.name = name
        """What messages call it."""
        self.encoding = encoding
        self.id = id or PurePath(name).name
        """The id of the document that it holds."""
        self.id_prefix = id
        """What keeps its record numbers apart from those of the other inputs."""
        self.suffix = PurePath(name.lower().removesuffix(".gz")).suffix
        self.head, self.stream = _peek(stream)
        self._on_disk = self.stream.seekable()
        if self.head.startswith(_GZIP):
            self.head, self.stream = _peek(io.BufferedReader(gzip.GzipFile(fileobj=self.stream)))
            self._on_disk = False

    def fault(self, message: str) -> GistkeyError:
        """An error whose message begins with the file's name."""
        return GistkeyError(f"{self.name} {message}")

    def opening(self) -> str:
        """The first lines, to tell the format by."""
        head = self.head
        if self.encoding:
            return head.decode(self.encoding, "replace").lstrip("\ufeff")
        if head.isascii():
            return head.decode()
        if len(head) == _HEAD_BYTES and not self.is_utf16:
            head = head.rstrip(bytes(range(128, 256)))  # The cut may fall inside a character.
        return decode(head)

    @property
    def is_utf16(self) -> bool:
        return self.head.startswith((b"\xff\xfe", b"\xfe\xff"))

    def data(self, limit: int | None = None) -> bytes:
        limit = limit or MAX_WHOLE_BYTES
        if self._on_disk:
            self._check_size(self.stream.seek(0, io.SEEK_END), limit)
            self.stream.seek(0)
            return self.stream.read()
        held = io.BytesIO()
        while block := self.stream.read(MEGABYTE):
            held.write(block)
            self._check_size(held.tell(), limit)
        return held.getvalue()

    def _check_size(self, size: int, limit: int) -> None:
        if size > limit:
            cure = "Split it into smaller files"
            if self.suffix in (".csv", ".tsv"):
                cure = "Name its encoding, as in --encoding utf-8, and it is read line by line"
            raise self.fault(f"is over the limit of {limit // MEGABYTE:,} MB. {cure}.")

    def seekable(self) -> IO[bytes]:
        """The stream at its start. This way of reading can be repeated."""
        if not self._on_disk:
            self.stream, self._on_disk = io.BytesIO(self.data()), True
        self.stream.seek(0)
        return self.stream

    def text(self, limit: int | None = None) -> str:
        """The whole text, with every line end as a line feed."""
        data = self.data(limit)
        text = data.decode(self.encoding).lstrip("\ufeff") if self.encoding else decode(data)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def document_text(self) -> str:
        """The text of a file that is one document."""
        return self.text(MAX_RECORD_BYTES)

    def lines(self) -> Iterator[str]:
        """Lines with their ends. They stream if the encoding is known."""
        if not self.encoding:
            return _split_lines(self.text())
        return self._streamed_lines()

    def _streamed_lines(self) -> Iterator[str]:
        with io.TextIOWrapper(self.stream, self.encoding) as text:
            for line in iter(partial(text.readline, MAX_RECORD_BYTES), ""):
                if len(line) == MAX_RECORD_BYTES:
                    raise self.fault(too_long("has a line"))
                yield line.lstrip("\ufeff")

    def zip_members(self) -> list[str]:
        """The names in a zip that unpacks to no more than the limit."""
        with zipfile.ZipFile(self.seekable()) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE_BYTES:
                raise self.fault(
                    f"unpacks to more than the limit of {MAX_WHOLE_BYTES // MEGABYTE:,} MB. "
                    "Save its content as CSV or plain text."
                )
            return archive.namelist()


def too_long(subject: str) -> str:
    return f"{subject} over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB. Split the text."


@contextmanager
def clear_faults(name: str) -> Iterator[None]:
    """Turn what can go wrong with any file into a GistkeyError that names it."""
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise damaged(name, error) from error
    except UnicodeError as error:
        raise GistkeyError(
            f"{name} is not in the encoding that was named ({error}). "
            "Name another with --encoding, or leave that option out."
        ) from error
    except OSError as error:
        raise GistkeyError(
            f"{name} cannot be read: {error.strerror or error}. Check the path and its permissions."
        ) from error


def damaged(name: str, cause: object) -> GistkeyError:
    return GistkeyError(
        f"{name} is damaged or cut short ({str(cause).strip().rstrip('.')}). "
        "Export or download it again."
    )


def _split_lines(text: str) -> Iterator[str]:
    # A block at a time, since StringIO takes four bytes a character.
    start = 0
    while start < len(text):
        end = text.find("\n", start + MEGABYTE) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end


def _peek(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still begins with them."""
    rewinds = stream.seekable() and stream.tell() == 0
    head = stream.read(_HEAD_BYTES)
    if rewinds:
        stream.seek(0)
        return head, stream
    return head, io.BufferedReader(_Rejoined(head, stream), _HEAD_BYTES)


class _Rejoined(io.RawIOBase):
    """A pipe, with the bytes that were already taken from it put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest: Any = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
