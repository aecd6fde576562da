"""Part-of-speech tags from a greedy, hashed, averaged perceptron (Collins, 2002)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistkey.arrays import Bytes, Hashes, Ints
from gistkey.hashing import BASE, EMPTY, extend, look_up
from gistkey.jit import inline, kernel, step
from gistkey.language.characters import Characters, characters, fold
from gistkey.language.tables import Tokens, Words
from gistkey.language.tags import (
    ACRONYM,
    ADJ,
    BOUND,
    CAPITALISED,
    FIRST,
    HEADLINE,
    HYPHENATED,
    INTJ,
    JUNK,
    LINK,
    LINKING,
    LOWERCASE,
    NOUN,
    NUM,
    NUMBER,
    PROPN,
    PUNCT,
    PUNCTUATION_MARK,
    STOP,
    STOPWORD,
    SUFFIX,
    TAGS,
    UNSURE,
)
from gistkey.language.tokeniser import HYPHEN

FEATURE_COUNT = 18
TAG_COUNT = len(TAGS)
_LANES = 5
"""A row of weights is five integers of four 16-bit lanes, so one addition scores four tags."""
_EDGE = np.uint64(TAG_COUNT)
_TWO_LETTERS, _THREE_LETTERS = np.uint64(2**24 - 1), np.uint64(2**36 - 1)
_ONE_LETTER = np.uint64(2**12 - 1)


class Clues(NamedTuple):
    """What the tagger sees of each token."""

    form: Hashes
    ending: Hashes
    """The last five letters, 12 bits each, with the last one lowest."""
    beginning: Hashes
    kind: Hashes
    case: Hashes


def pack_weights(weights: NDArray[np.int8]) -> Hashes:
    """Turn (rows, tags) weights into the lanes that `tag` adds. Rows number a power of two."""
    lanes = np.zeros((len(weights), 4 * _LANES), np.uint16)
    lanes[:, :TAG_COUNT] = weights.view(np.uint8) ^ 0x80
    return lanes.view(np.uint64)


def gather_clues(codes: Ints, tokens: Tokens, words: Words) -> Clues:
    clues = Clues(*np.empty((5, len(tokens.start)), np.uint64))
    _gather_clues(codes, characters(), tokens, words, clues)
    return clues


@kernel
def _gather_clues(
    codes: Ints, letters: Characters, tokens: Tokens, words: Words, clues: Clues
) -> None:
    for token in range(len(tokens.start)):
        word = codes[tokens.start[token] : tokens.end[token]]
        shape, flags, row = tokens.shape[token], tokens.flags[token], tokens.word[token]
        ending = beginning = EMPTY
        for code in word[max(len(word) - 5, 0) :]:
            ending = ending << np.uint64(12) | np.uint64(fold(letters.folded, code) & 0xFFF)
        for code in word[:3]:
            beginning = extend(beginning, fold(letters.folded, code))
        if flags & HYPHENATED and not row:
            last_part = EMPTY
            for code in word:
                folded = fold(letters.folded, code)
                last_part = EMPTY if folded == HYPHEN else extend(last_part, folded)
            row = max(look_up(words.table, last_part), 0)
        # WHO is not "who", and a capital says little in a headline.
        clues.form[token] = tokens.form[token] + np.uint64(shape == ACRONYM) * BASE
        clues.kind[token] = 0 if shape == ACRONYM else words.kind[row]
        if flags & HEADLINE and shape <= CAPITALISED:
            shape, flags = LOWERCASE, flags & ~FIRST
        clues.case[token] = shape | flags & (FIRST | HYPHENATED | HEADLINE) | 8 * words.common[row]
        clues.ending[token], clues.beginning[token] = ending, beginning


@inline
def _pair(left: np.uint64, right: np.uint64) -> np.uint64:
    return (left ^ left >> np.uint64(29)) * BASE + right


@inline
def hash_features(clues: Clues, flags: Ints, tags: Bytes, token: int, features: Hashes) -> None:
    """Fill in the features of one token, given the tags before it. See `feature_row`."""
    has_before = not flags[token] & FIRST
    has_after = token + 1 < len(flags) and not flags[token + 1] & FIRST
    has_second = has_after and token + 2 < len(flags) and not flags[token + 2] & FIRST
    before, after = token - has_before, token + has_after
    tag = np.uint64(tags[before]) if has_before else _EDGE
    earlier = np.uint64(tags[before - 1]) if has_before and not flags[before] & FIRST else _EDGE
    form, ending, kind = clues.form[token], clues.ending[token], clues.kind[token]
    next_form = clues.form[after] if has_after else _EDGE
    next_kind = _pair(clues.kind[after], clues.case[after]) if has_after else _EDGE
    second_kind = clues.kind[token + 2] if has_second else _EDGE
    features[0] = _pair(tag, clues.case[token])
    features[1] = form
    features[2] = _pair(ending & _ONE_LETTER, clues.case[token])
    features[3] = ending & _TWO_LETTERS
    features[4] = ending & _THREE_LETTERS
    features[5] = ending
    features[6] = clues.beginning[token]
    features[7] = _pair(kind, clues.case[token])
    features[8] = _pair(earlier, tag)
    features[9] = _pair(tag, kind)
    features[10] = clues.form[before] if has_before else _EDGE
    features[11] = next_form
    features[12] = _pair(next_kind, tag)
    features[13] = clues.ending[after] & _THREE_LETTERS if has_after else _EDGE
    features[14] = _pair(kind, next_kind)
    features[15] = _pair(next_kind, second_kind)
    features[16] = _pair(form, tag)
    features[17] = _pair(ending & _TWO_LETTERS, tag)


@inline
def feature_row(features: Hashes, feature: int, rows: int) -> np.uint64:
    mixed = _pair(features[feature], np.uint64(feature + 1) << np.uint64(20)) * BASE
    return mixed >> np.uint64(40) & np.uint64(rows - 1)


@inline
def sure_tag(tokens: Tokens, words: Words, token: int) -> int:
    """Return the tag of a word that needs no context, or UNSURE."""
    plain = tokens.shape[token] in (LOWERCASE, PUNCTUATION_MARK)
    return words.sure_tag[tokens.word[token]] if plain else UNSURE


def tag(codes: Ints, tokens: Tokens, words: Words, weights: Hashes) -> Bytes:
    """Tag every token. With no weights, words are nouns: the path for unknown languages."""
    tags = np.empty(len(tokens.start), np.uint8)
    if len(weights):
        _tag(gather_clues(codes, tokens, words), tokens, words, weights, tags)
    else:
        tags[:] = np.where(tokens.shape == NUMBER, NUM, NOUN)
    return tags


@kernel
def _tag(clues: Clues, tokens: Tokens, words: Words, weights: Hashes, tags: Bytes) -> None:
    features = np.empty(FEATURE_COUNT, np.uint64)
    for token in range(len(tags)):
        tags[token] = sure_tag(tokens, words, token)
    for token in range(len(tags)):
        if tags[token] == UNSURE:
            hash_features(clues, tokens.flags, tags, token, features)
            tags[token] = _best_tag(weights, features)


@inline
def _best_tag(weights: Hashes, features: Hashes) -> int:
    first = second = third = fourth = fifth = EMPTY
    for feature in range(FEATURE_COUNT):
        row = feature_row(features, feature, len(weights))
        first += weights[row, 0]
        second += weights[row, 1]
        third += weights[row, 2]
        fourth += weights[row, 3]
        fifth += weights[row, 4]
    best = 0
    for lane, sums in enumerate((first, second, third, fourth, fifth)):
        for place in range(4):
            score = int(np.uint16(sums >> np.uint64(16 * place)))
            best = max(best, score << 5 | 31 - 4 * lane - place)
    return 31 - (best & 31)


def assign_roles(tokens: Tokens, tags: Bytes) -> Bytes:
    roles = np.empty_like(tags)
    _assign_roles(tokens, tags, roles)
    return roles


@kernel
def _assign_roles(tokens: Tokens, tags: Bytes, roles: Bytes) -> None:
    for token in range(len(tags)):
        roles[token] = _role(tokens.shape[token], tokens.flags[token], tags[token])


@step
def _role(shape: int, flags: int, tag: int) -> int:
    if shape in (PUNCTUATION_MARK, JUNK):
        return PUNCT
    if shape == NUMBER:
        return NUM
    if flags & BOUND:
        return SUFFIX
    # "New" in New York and WHO are no stop words.
    named = shape == ACRONYM or (shape == CAPITALISED and not flags & (FIRST | HEADLINE))
    if flags & STOP and not (named and tag <= ADJ) and not (tag == PROPN and shape == CAPITALISED):
        if flags & LINKING:
            return LINK
        return STOPWORD if tag <= INTJ else tag
    return tag
