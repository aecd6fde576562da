"""Mines a lexicon of multi-word expressions from a corpus."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistkey.language.candidates import CandidateRule
from gistkey.language.profile import Language
from training.language.vectors import batches


def mine_expressions(texts: Sequence[str], language: Language, least: int = 20) -> list[str]:
    """Find phrases that many documents use, and that seldom lack their rarest word's company."""
    rule = CandidateRule("TERM (LINK TERM)?", nested=True, expressions=False, longest=4)
    documents: Counter[int] = Counter()
    whole: Counter[int] = Counter()
    uses: Counter[int] = Counter()
    spelling: dict[int, tuple[str, list[int]]] = {}
    for batch in batches(texts, language, rule):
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
