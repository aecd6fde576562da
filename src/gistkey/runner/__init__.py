"""Files in, files of keyphrases out, at any scale: streamed, resumable, whole or in shards."""

from gistkey.runner.files import write_file, write_stream
from gistkey.runner.job import Job, Observer, Run, Totals
from gistkey.runner.shards import write_shards

__all__ = ["Job", "Observer", "Run", "Totals", "write_file", "write_shards", "write_stream"]
