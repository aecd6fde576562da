"""Trains and measures the tagger."""

from collections.abc import Sequence

import numba
import numpy as np

from gistkey.language.profile import Language, plain_text
from gistkey.language.shapes import describe
from gistkey.language.tagger import (
    FEATURE_COUNT,
    TAG_COUNT,
    feature_row,
    gather_clues,
    hash_features,
    sure_tag,
    tag,
)
from gistkey.language.tags import FIRST, TAGS, UNSURE, universal
from gistkey.language.tokeniser import Boundaries
from training.language.treebanks import Word


def as_tokens(sentences: Sequence[list[Word]], language: Language):
    """Lay out sentences with the treebank's own token boundaries, one document each."""
    text = plain_text(word.form for sentence in sentences for word in sentence)
    offsets = np.cumsum([0, *map(len, sentences)], dtype=np.int32)
    zeros, flags = np.zeros((2, offsets[-1]), np.int32)
    flags[offsets[:-1]] = FIRST
    boundaries = Boundaries(offsets, text.offsets[:-1], text.offsets[1:] - 1, zeros, zeros, flags)
    gold = np.array([word.tag for sentence in sentences for word in sentence], np.uint8)
    return text.codes, describe(text.codes, boundaries, language.lists, language.words), gold


@numba.njit
def _learn(clues, tokens, words, gold, order, weights, totals, clock):
    tags = gold.copy()
    features = np.empty(FEATURE_COUNT, np.uint64)
    scores = np.empty(TAG_COUNT, np.float32)
    for sentence in order:
        for token in range(tokens.offsets[sentence], tokens.offsets[sentence + 1]):
            tags[token] = sure_tag(tokens, words, token)
            if tags[token] != UNSURE:
                continue
            hash_features(clues, tokens.flags, tags, token, features)
            scores[:] = 0
            for feature in range(FEATURE_COUNT):
                row = feature_row(features, feature, len(weights))
                for option in range(TAG_COUNT):
                    scores[option] += weights[row, option]
            tags[token], right = scores.argmax(), gold[token]
            scores[right] -= 6  # A margin: a narrow win is learnt from too.
            rival, clock = scores.argmax(), clock + 1
            if rival != right:
                for feature in range(FEATURE_COUNT):
                    row = feature_row(features, feature, len(weights))
                    weights[row, right] += 1
                    weights[row, rival] -= 1
                    totals[row, right] += clock
                    totals[row, rival] -= clock
    return clock


def train_tagger(sentences: Sequence[list[Word]], language: Language, bits: int, epochs: int):
    """Return averaged weights, as int8."""
    random = np.random.default_rng(0)
    codes, tokens, gold = as_tokens(sentences, language)
    uses = np.bincount(tokens.word)[tokens.word]
    weights, totals = np.zeros((2**bits, TAG_COUNT), np.float32), np.zeros((2**bits, TAG_COUNT))
    clock = 0
    for _ in range(epochs):
        # Rare words are often hidden, so that the tagger learns to read unknown ones.
        hidden = random.random(len(gold)) < 1 / (0.6 + uses)
        shown = tokens._replace(word=np.where(hidden, 0, tokens.word))
        clues = gather_clues(codes, shown, language.words)
        clues.form[hidden] = random.integers(2**62, size=hidden.sum(), dtype=np.uint64)
        order = random.permutation(len(sentences))
        clock = _learn(clues, shown, language.words, gold, order, weights, totals, clock)
    averaged = weights - totals / clock
    averaged[np.abs(averaged) < 1] = 0
    return np.round(averaged * min(2, 127 / np.abs(averaged).max())).astype(np.int8)


def accuracy(sentences: Sequence[list[Word]], language: Language) -> float:
    """Percent of words with the right universal tag, given the treebank's tokens."""
    codes, tokens, gold = as_tokens(sentences, language)
    tags = tag(codes, tokens, language.words, language.tagger_weights)
    names = np.array([universal(number) for number in range(len(TAGS))])
    return 100 * float(np.mean(names[tags] == names[gold]))
