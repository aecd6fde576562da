"""Values as JSON and CSV that other programs read safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

import orjson

BYTE_ORDER_MARK = "\ufeff".encode()
"""Without it, Excel reads a CSV file in the system's old code page."""
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORMULA_STARTS = frozenset("=+-@\t\r")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")
_JSON_LINE = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY


def valid_text(text: str) -> str:
    """Replace lone surrogates, which no file can hold. The length stays the same."""
    return _SURROGATE.sub("\ufffd", text)


def json_line(value: Any) -> bytes:
    try:
        return orjson.dumps(value, str, _JSON_LINE)
    except orjson.JSONEncodeError:
        return orjson.dumps(_encodable(value), str, _JSON_LINE)


def _encodable(value: Any, depth: int = 0) -> Any:
    if depth > 100:
        return "…"
    if isinstance(value, dict):
        return {valid_text(str(key)): _encodable(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_encodable(item, depth + 1) for item in value]
    if isinstance(value, str) or (isinstance(value, int) and value.bit_length() > 63):
        return valid_text(str(value))
    return value


def flat(value: Any) -> Any:
    """A value that fits one cell. Lists of plain values are joined; the rest is JSON."""
    if isinstance(value, list | tuple) and all(isinstance(x, str | int | float) for x in value):
        return "; ".join(map(str, value))
    if isinstance(value, dict | list | tuple):
        return json_line(value).decode().rstrip()
    return value


def csv_lines(rows: Iterable[Sequence[Any]], separator: str = ",") -> bytes:
    """Rows of flat values. An apostrophe keeps a spreadsheet from running text as a formula."""
    lines = io.StringIO()
    csv.writer(lines, delimiter=separator).writerows(
        [
            f"'{cell}"
            if type(cell) is str and cell[:1] in _FORMULA_STARTS and not _NUMBER.fullmatch(cell)
            else cell
            for cell in row
        ]
        for row in rows
    )
    try:
        return lines.getvalue().encode()
    except UnicodeEncodeError:
        return valid_text(lines.getvalue()).encode()
