"""Results out: the shape of a row, and the files that hold rows."""

from gistkey.export.output import check_target, whole_file
from gistkey.export.rows import OUTPUT_FORMATS, RowFormat
from gistkey.export.writing import convert_spool, write, write_chunks, write_table

__all__ = [
    "OUTPUT_FORMATS",
    "RowFormat",
    "check_target",
    "convert_spool",
    "whole_file",
    "write",
    "write_chunks",
    "write_table",
]
