"""A controlled vocabulary, as read: plain lists, which are quick to build and to pickle."""

from collections.abc import Iterable
from typing import NamedTuple

ANY_LANGUAGE = ""


class TermList(NamedTuple):
    """Terms in one language."""

    ids: list[str]
    """A term without an id has its label here."""
    labels: list[str]
    synonyms: list[str]
    owners: list[int]
    """For each synonym, the number of its term."""


Vocabulary = dict[str, TermList]
"""By language code. Only SKOS tells languages apart; other sources give ANY_LANGUAGE."""


def collect_terms(entries: Iterable[tuple[str, str, Iterable[str]]]) -> TermList:
    """Gather ids, labels and synonyms. Entries with one id are one term, under its first label."""
    terms = TermList([], [], [], [])
    numbers: dict[str, int] = {}
    for term_id, label, synonyms in entries:
        number = numbers.setdefault(term_id or label, len(numbers))
        if number == len(terms.labels):
            terms.ids.append(term_id or label)
            terms.labels.append(label)
        elif label and label != terms.labels[number]:
            synonyms = [label, *synonyms]
        for synonym in synonyms:
            terms.synonyms.append(synonym)
            terms.owners.append(number)
    return terms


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
