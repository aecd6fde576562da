"""Finds the user's words in a batch, and makes one candidate of each concept's mentions."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from gistkey.arrays import Bools, Bytes, Hashes, Ints
from gistkey.hashing import BASE, EMPTY, MISSING, build_table, extend, look_up, number_keys
from gistkey.jit import inline, kernel, step
from gistkey.language.batch import Batch
from gistkey.language.candidates import LONGEST_PHRASE, Mentions
from gistkey.language.tables import Lemmas, Tokens
from gistkey.language.tags import ACRONYM, APART, AUX, BOUND, INSIDE, NUMBER, STOP, VERB

STOPPED = -2
"""In place of a concept: the phrase is to be dropped."""
LONGEST_NAME = 16
"""In tokens."""

# Flags of a name.
MANY_WORDS = 1
FROM_THESAURUS = 2
"""It stands for a whole phrase, and is not picked out of a longer one."""
ANY_MEANING = 4
"""As an acronym, it holds even where the text spells it out in another way."""

CAPITALS_ONLY = np.uint64(0xA5A5A5A5A5A5A5A5)
"""Sets the key of the name "CAT" apart from that of "cat"."""
_DOCUMENT_STRIDE = np.uint64(0xC2B2AE3D27D4EB4F)
_MOST_AT_ONE_START = 6
_ONE = np.uint64(1)


class Names(NamedTuple):
    table: Hashes
    """Finds a name's row. The beginnings of names follow them, so a search can stop early."""
    concept: Ints
    flags: Bytes


class Matches(NamedTuple):
    """Runs of tokens that are names, by start and then by end."""

    offsets: Ints
    start: Ints
    end: Ints
    concept: Ints
    key: Hashes
    """The run's own key, as a mention would have it."""
    is_new: Bytes
    """0, or how readily it becomes a mention: 1 if no mention covers it, 2 in any case."""


class Found(NamedTuple):
    """A batch's matches, and a table that finds one by `document_keys`."""

    matches: Matches
    table: Hashes


def document_keys(keys: Hashes, offsets: Ints) -> Hashes:
    """Make equal keys of different documents differ."""
    strides = np.arange(len(offsets) - 1, dtype=np.uint64) * _DOCUMENT_STRIDE
    return keys + strides.repeat(offsets[1:] - offsets[:-1])


@cache
def _bare_letters() -> Ints:
    """Map the Latin letters to themselves without accents, and what keys ignore to 0."""
    bare = np.array([ord(unicodedata.normalize("NFD", chr(code))[0]) for code in range(0x250)])
    bare[[ord(" "), ord("'")]] = 0
    return bare.astype(np.int32)


def find_names(batch: Batch, names: Names) -> Found:
    count = len(batch.roles)
    room = _MOST_AT_ONE_START * count
    start, end, concept = np.empty((3, room), np.int32)
    offsets = np.zeros(len(batch) + 1, np.int32)
    key, is_new = np.empty(room, np.uint64), np.empty(room, np.uint8)
    bare = np.empty((2, count), np.uint64)
    size = _find_names(
        names,
        batch.tokens,
        batch.lemmas,
        batch.tags,
        batch.expressions.long_end,
        _bare_letters(),
        bare,
        Matches(offsets, start, end, concept, key, is_new),
    )
    matches = Matches(offsets, start[:size], end[:size], concept[:size], key[:size], is_new[:size])
    return Found(matches, build_table(document_keys(matches.key, offsets)))


@step
def _hash_bare(tokens: Tokens, lemmas: Lemmas, letters: Ints, bare: Hashes) -> None:
    """Give each token a second key: no accents, no "'s", and an acronym's own letters."""
    for token in range(len(tokens.start)):
        key, scale = EMPTY, _ONE
        first, last = lemmas.start[token], lemmas.end[token]
        if not (tokens.flags[token] & BOUND and last - first <= 2):
            for place in range(first, last):
                code = lemmas.codes[np.uint32(place)]
                code = letters[np.uint32(code)] if code < len(letters) else code
                if code:
                    key, scale = extend(key, code), scale * BASE
        bare[0, token], bare[1, token] = key, scale


@inline
def _is_plain_word(tokens: Tokens, token: int) -> bool:
    return tokens.shape[token] <= NUMBER and not tokens.flags[token] & STOP


@kernel
def _find_names(
    names: Names,
    tokens: Tokens,
    lemmas: Lemmas,
    tags: Bytes,
    long_end: Ints,
    letters: Ints,
    bare: Hashes,
    found: Matches,
) -> int:
    _hash_bare(tokens, lemmas, letters, bare)
    table, flags, named = names.table, tokens.flags, len(names.concept)
    count = reach = 0
    for document in range(len(tokens.offsets) - 1):
        stop = tokens.offsets[document + 1]
        for start in range(tokens.offsets[document], stop):
            if tokens.shape[start] > NUMBER or flags[start] & (INSIDE | BOUND):
                continue
            key = bare_key = EMPTY
            first, missed = count, False
            for token in range(start, min(stop, start + LONGEST_NAME)):
                alone = token == start
                if not alone and (flags[token] & APART or (missed and flags[token] & STOP)):
                    break
                key = key * lemmas.scale[token] + lemmas.key[token]
                bare_key = bare_key * bare[1, token] + bare[0, token]
                is_acronym = alone and tokens.shape[token] == ACRONYM
                row = look_up(table, key ^ CAPITALS_ONLY) if is_acronym else MISSING
                if row == MISSING:
                    row = look_up(table, key)
                if not 0 <= row < named and bare_key != key:
                    other = look_up(table, bare_key ^ CAPITALS_ONLY) if is_acronym else MISSING
                    if other == MISSING:
                        other = look_up(table, bare_key)
                    # The text has said what its acronym means, and that is not the user's term.
                    if 0 <= other < named and (
                        bare[1, token] == _ONE
                        or (alone and long_end[token] and not names.flags[other] & ANY_MEANING)
                    ):
                        other = named
                    row = row if other == MISSING else other
                if row == MISSING:
                    # "data set" may yet be the name "dataset".
                    if missed or not _is_plain_word(tokens, token):
                        break
                    missed = True
                    continue
                missed = False
                if row >= named or (token + 1 < stop and flags[token + 1] & INSIDE):
                    continue
                edges = (flags[start] | flags[token]) & (STOP | BOUND)
                if not alone and edges == STOP and not names.flags[row] & MANY_WORDS:
                    continue  # "a typical" is not "atypical".
                count = min(count, first + _MOST_AT_ONE_START - 1)
                found.start[count], found.end[count], found.key[count] = start, token + 1, key
                found.concept[count], found.is_new[count] = names.concept[row], 0
                is_verb = tags[token] in (VERB, AUX)
                if not (
                    names.concept[row] == STOPPED
                    or (alone and not is_acronym and (is_verb or flags[token] & STOP))
                    or not 1 < tokens.end[token] - tokens.start[start] <= LONGEST_PHRASE
                ):
                    found.is_new[count] = 1 if names.flags[row] & FROM_THESAURUS else 2
                count += 1
            # Of names inside one another, only the longest becomes a mention of its own.
            for match in range(count - 1, first - 1, -1):
                if found.end[match] <= reach:
                    found.is_new[match] = 0
                elif found.is_new[match] == 2:
                    reach = found.end[match]
        found.offsets[document + 1] = count
    return count


def merge_mentions(mentions: Mentions, found: Found) -> Mentions:
    """Add the names that are no mentions yet, and give each concept the key of its first match."""
    matches = found.matches
    groups = np.where(matches.concept == STOPPED, matches.key, matches.concept.astype(np.uint64))
    numbering = number_keys(groups, matches.offsets)
    group = numbering.number + numbering.offsets[:-1].repeat(np.diff(matches.offsets))
    room = len(mentions.key) + len(matches.key)
    offsets, (start, end) = np.zeros_like(mentions.offsets), np.empty((2, room), np.int32)
    merged = Mentions(offsets, start, end, np.empty(room, np.uint64))
    _merge(mentions, matches, found.table, matches.key[numbering.first[group]], merged)
    count = offsets[-1]
    return Mentions(offsets, start[:count], end[:count], merged.key[:count])


@kernel
def _merge(
    mentions: Mentions, matches: Matches, table: Hashes, shared_key: Hashes, merged: Mentions
) -> None:
    count = covered = 0
    for document in range(len(mentions.offsets) - 1):
        mention, last_mention = mentions.offsets[document], mentions.offsets[document + 1]
        match, last_match = matches.offsets[document], matches.offsets[document + 1]
        stride, first = np.uint64(document) * _DOCUMENT_STRIDE, count
        while mention < last_mention or match < last_match:
            if match == last_match or (
                mention < last_mention and mentions.start[mention] <= matches.start[match]
            ):
                start, end = mentions.start[mention], mentions.end[mention]
                key, covered = mentions.key[mention], max(covered, end)
                mention += 1
            else:
                start, end, key = matches.start[match], matches.end[match], matches.key[match]
                wanted = matches.is_new[match] > (end <= covered)
                match += 1
                if not wanted:
                    continue
            row, place = look_up(table, key + stride), count
            if row != MISSING:
                key = shared_key[row]
                # A concept is mentioned once at a place, by the longest of its names there.
                for earlier in range(count - 1, first - 1, -1):
                    if merged.start[earlier] + LONGEST_NAME <= start:
                        break
                    if merged.key[earlier] == key and merged.end[earlier] > start:
                        place = earlier
                        break
            if place == count:
                merged.start[count], merged.end[count], merged.key[count] = start, end, key
                count += 1
            elif merged.start[place] == start:
                merged.end[place] = max(merged.end[place], end)
        merged.offsets[document + 1] = count


def inside_stop_phrases(batch: Batch, matches: Matches) -> Bools:
    """Say which candidates occur only as parts of stop phrases, as "case" does in "case study"."""
    candidates, stopped = batch.candidates, matches.concept == STOPPED
    reach = np.zeros(len(batch.roles), np.int32)
    np.maximum.at(reach, matches.start[stopped], matches.end[stopped])
    inside = np.maximum.accumulate(reach)[candidates.mention_start] >= candidates.mention_end
    return np.logical_and.reduceat(inside, candidates.mention_offsets[:-1])
