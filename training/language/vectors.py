"""Word vectors and an expression lexicon, both from which lemmas stand near which."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from gistkey.hashing import build_table, look_up_all
from gistkey.language.batch import Batch
from gistkey.language.candidates import CandidateRule
from gistkey.language.cleaning import clean
from gistkey.language.profile import Language
from gistkey.language.tags import FIRST, VERB
from gistkey.resources import pack_text

DIMENSIONS = 48
MOST_LEMMAS = 40_000
CONTEXTS = 10_000


def _batches(texts: Sequence[str], language: Language, rule: CandidateRule) -> Iterator[Batch]:
    for start in range(0, len(texts), 5000):
        yield Batch(clean(texts[start : start + 5000]), language, rule)


def train_vectors(texts: Sequence[str], language: Language) -> dict:
    """Factorise the positive PMI of lemmas that share a sentence (Levy and Goldberg, 2014)."""
    counts: Counter[int] = Counter()
    spelling: dict[int, str] = {}
    keys, starts = [], []
    for batch in _batches(texts, language, CandidateRule()):
        wanted = (batch.roles <= VERB) & (batch.expressions.long_end == 0)
        content = np.flatnonzero(wanted)
        keys.append(batch.lemmas.key[content])
        starts.append(np.diff(np.cumsum(batch.tokens.flags & FIRST > 0)[content], prepend=-1) > 0)
        distinct, first, count = np.unique(keys[-1], return_index=True, return_counts=True)
        counts.update(dict(zip(distinct.tolist(), count.tolist(), strict=True)))
        for key, token in zip(distinct.tolist(), content[first].tolist(), strict=True):
            if counts[key] >= 5 and key not in spelling:
                spelling[key] = batch.lemma(token)
    chosen = [key for key, count in counts.most_common(MOST_LEMMAS) if count >= 5 and key]
    rows = look_up_all(build_table(np.array(chosen, np.uint64)), np.concatenate(keys))
    sentences, known = np.cumsum(np.concatenate(starts)) - 1, rows >= 0
    uses = sparse.csr_array((np.ones(known.sum(), np.float32), (sentences[known], rows[known])))
    uses.data[:] = 1
    together = (uses.T @ uses[:, :CONTEXTS]).tocoo()
    by_word, by_context = together.sum(axis=1), together.sum(axis=0) ** 0.75
    expected = by_word[together.row] * by_context[together.col] / by_context.sum()
    together.data = np.maximum(np.log(together.data / expected), 0).astype(np.float32)
    together.eliminate_zeros()
    left, strength, _ = svds(together.tocsr(), DIMENSIONS + 1, rng=0)
    # The strongest direction is only frequency.
    matrix = (left * np.sqrt(strength))[:, np.argsort(-strength)[1:]]
    matrix *= 15 / np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-9)
    lemmas = "".join(spelling[key] + "\n" for key in chosen)
    return {"lemmas": pack_text(lemmas), "matrix": np.round(matrix).astype(np.int8)}


def mine_expressions(texts: Sequence[str], language: Language, least: int = 20) -> list[str]:
    """Find phrases that many documents use, and that seldom lack their rarest word's company."""
    rule = CandidateRule("TERM (LINK TERM)?", nested=True, expressions=False, longest=4)
    documents: Counter[int] = Counter()
    whole: Counter[int] = Counter()
    uses: Counter[int] = Counter()
    spelling: dict[int, tuple[str, list[int]]] = {}
    for batch in _batches(texts, language, rule):
        for counter, keys in ((uses, batch.terms.key), (documents, batch.candidates.key)):
            distinct, count = np.unique(keys, return_counts=True)
            counter.update(dict(zip(distinct.tolist(), count.tolist(), strict=True)))
        longest = batch.find_mentions(CandidateRule(rule.pattern, expressions=False))
        runs = batch.find_mentions(CandidateRule("TERM", expressions=False))
        whole.update(np.concatenate([longest.key, runs.key]).tolist())
        candidates = batch.candidates
        for row in np.flatnonzero(candidates.words > 1).tolist():
            key = int(candidates.key[row])
            if documents[key] >= least and key not in spelling:
                parts = batch.lemmas.key[candidates.start[row] : candidates.end[row]]
                spelling[key] = batch.phrase(row).lower(), parts.tolist()

    def is_expression(key: int, parts: list[int]) -> bool:
        rarest, second = sorted(max(uses[part], documents[key]) for part in parts)[:2]
        return (
            documents[key] >= 0.08 * (rarest * second) ** 0.5 and whole[key] >= documents[key] / 3
        )

    return sorted(text for key, (text, parts) in spelling.items() if is_expression(key, parts))
