"""A controlled vocabulary, as read: plain tuples, which the garbage collector skips."""

from collections.abc import Iterable
from typing import NamedTuple

ANY_LANGUAGE = ""


class TermList(NamedTuple):
    """Terms in one language."""

    ids: tuple[str, ...]
    """A term without an id has its label here."""
    labels: tuple[str, ...]
    synonyms: tuple[str, ...]
    owners: tuple[int, ...]
    """For each synonym, the number of its term."""


Vocabulary = dict[str, TermList]
"""By language code. Only SKOS tells languages apart; other sources give ANY_LANGUAGE."""


def collect_terms(entries: Iterable[tuple[str, str, Iterable[str]]]) -> TermList:
    """Gather ids, labels and synonyms. Entries with one id are one term, under its first label."""
    numbers: dict[str, int] = {}
    labels: list[str] = []
    all_synonyms, owners = [], []
    for term_id, label, synonyms in entries:
        number = numbers.setdefault(term_id or label, len(numbers))
        if number == len(labels):
            labels.append(label)
        elif label and label != labels[number]:
            synonyms = [label, *synonyms]
        for synonym in synonyms:
            all_synonyms.append(synonym)
            owners.append(number)
    return TermList(tuple(numbers), tuple(labels), tuple(all_synonyms), tuple(owners))


def terms_in(vocabulary: Vocabulary, language: str) -> TermList:
    """Choose the terms to look for in a language: "pain" is bread only in French."""
    for code in (language, ANY_LANGUAGE):
        if code in vocabulary:
            return vocabulary[code]
    return collect_terms(
        entry
        for code in sorted(vocabulary, key="en".__ne__)
        for entry in _entries(vocabulary[code])
    )


def _entries(terms: TermList) -> Iterable[tuple[str, str, Iterable[str]]]:
    for term_id, label in zip(terms.ids, terms.labels, strict=True):
        yield term_id, label, ()
    for owner, synonym in zip(terms.owners, terms.synonyms, strict=True):
        yield terms.ids[owner], synonym, ()
