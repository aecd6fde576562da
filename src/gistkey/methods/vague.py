"""Adjectives that only judge, compare or point, as in "novel method": stop words of a kind."""

from functools import cache
from pathlib import Path

import numpy as np

from gistkey.arrays import Hashes
from gistkey.hashing import build_table, hash_words, look_up_all
from gistkey.language.batch import Batch
from gistkey.language.candidates import Mentions
from gistkey.language.tags import ADJ, STOPWORD


def without_vague_adjectives(batch: Batch) -> Mentions:
    """Give them the role of stop words, and find the batch's mentions again.

    One that opens a known expression stays: "higher education".
    """
    adjectives = np.flatnonzero((batch.roles == ADJ) & (batch.expressions.length == 0))
    rows = look_up_all(_listed(batch.language.folder), batch.tokens.form[adjectives])
    batch.roles[adjectives[rows >= 0]] = STOPWORD
    return batch.find_mentions(batch.rule)


@cache
def _listed(folder: Path) -> Hashes:
    path = folder / "vague_adjectives.txt"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return build_table(hash_words(word for line in lines for word in line.partition("#")[0].split()))
