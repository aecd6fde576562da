"""The fuzzy-topic method's candidates beyond plain noun phrases: "X of Y", numbers and names."""

import numpy as np

from gistkey.arrays import Bools, Hashes, Ints
from gistkey.jit import kernel
from gistkey.language.batch import Batch
from gistkey.language.candidates import LONGEST_PHRASE, CandidateRule, Mentions
from gistkey.language.tables import Lemmas, phrase_key
from gistkey.language.tags import ADP, APART, HEADLINE, NUM

_NAME = CandidateRule("PROPN+ (LINK DET? PROPN+)? NUM?", expressions=False)

Spans = tuple[Ints, Ints]


def linked_nouns(batch: Batch, phrases: Mentions) -> Spans:
    """Find noun + preposition + noun, where each noun is a whole noun phrase."""
    nouns = phrases.start[phrases.end - phrases.start == 1]
    start = nouns[:-1][np.diff(nouns) == 2]
    start = start[
        (batch.tags[start + 1] == ADP) & _joined(batch, start + 1) & _joined(batch, start + 2)
    ]
    return start, start + 3


def numbered_phrases(batch: Batch, phrases: Mentions) -> Spans:
    """Find noun phrases with the number that stands before them."""
    counted = _joined(batch, phrases.start) & (batch.roles[phrases.start - 1] == NUM)
    return phrases.start[counted] - 1, phrases.end[counted]


def names(batch: Batch) -> Spans:
    """Find runs of proper nouns, as in "Bank of England" or "Apollo 11".

    A title in capitals or title case is left out, since there every word looks like a name.
    """
    found = batch.find_mentions(_NAME)
    trusted = (batch.tokens.flags[found.start] & HEADLINE) == 0
    return found.start[trusted], found.end[trusted]


def add_mentions(batch: Batch, mentions: Mentions, more: list[Spans]) -> Mentions:
    start, end = np.concatenate([(mentions.start, mentions.end), *more], axis=1)
    start, end = np.divmod(np.unique(start.astype(np.int64) << 32 | end), 1 << 32)
    fits = batch.tokens.end[end - 1] - batch.tokens.start[start] <= LONGEST_PHRASE
    start, end = start[fits].astype(np.int32), end[fits].astype(np.int32)
    keys = np.empty(len(start), np.uint64)
    _hash_spans(batch.lemmas, start, end, keys)
    return Mentions(np.searchsorted(start, batch.tokens.offsets).astype(np.int32), start, end, keys)


def _joined(batch: Batch, tokens: Ints) -> Bools:
    """Whether a phrase may run on into these tokens."""
    return (batch.tokens.flags[tokens] & APART) == 0


@kernel
def _hash_spans(lemmas: Lemmas, start: Ints, end: Ints, keys: Hashes) -> None:
    for span in range(len(keys)):
        keys[span] = phrase_key(lemmas, start[span], end[span])
