"""Gathers a stream of documents with their keyphrases, and keeps only what a map needs."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from gistkey.arrays import Floats, Ints
from gistkey.maps.acronyms import Glossary, split_definition
from gistkey.maps.duplicates import Register, plain_title
from gistkey.maps.model import Duplicate, Record
from gistkey.maps.options import TermSource, base_name
from gistkey.records import Document, Keyphrases

LONGEST_TITLE = 400
LONGEST_KEYWORD = 160
KEYWORD_SCORE = 1.0


class Forms(NamedTuple):
    """The distinct ways in which documents give their phrases, as columns."""

    text: list[str]
    key: list[str]
    """The key of a keyphrase. An author's keyword has none yet, and gives its language here."""
    variants: list[tuple[str, ...]]
    is_keyword: list[bool]


class Uses(NamedTuple):
    """Each time that a record has a form."""

    record: Ints
    form: Ints
    score: Floats


class _Found(NamedTuple):
    forms: list[int]
    scores: list[float]
    evidence: int
    """How much a copy of a record had to go on. The fullest copy counts."""


_NOTHING = _Found([], [], 0)


class Collection:
    def __init__(self, source: TermSource) -> None:
        self.source = source
        self.records: list[Record] = []
        self.duplicates: list[Duplicate] = []
        self.unread: list[str] = []
        self.languages: Counter[str] = Counter()
        self.glossary = Glossary()
        self.has_keywords = False
        self._register = Register()
        self._forms: dict[tuple[str, str, tuple[str, ...], bool], int] = {}
        self._from_text: list[_Found] = []
        self._from_keywords: list[_Found] = []

    def add(self, document: Document, phrases: Keyphrases) -> None:
        if error := document.error or phrases.error:
            self.unread.append(error if document.error else f"{document.id}: {error}")
            return
        record = self._place(document)
        language = phrases.language
        self.languages[language] += 1
        self.has_keywords |= bool(document.keywords)
        self.glossary.scan(document.title, language)
        self.glossary.scan(document.text, language)
        forms, size = self._forms, len(document.title) + len(document.text)
        if self.source != "keywords" and size > self._from_text[record].evidence:
            numbers = [forms.setdefault((p[0], p[1], p[4], False), len(forms)) for p in phrases]
            self._from_text[record] = _Found(numbers, [p[2] for p in phrases], size)
        count = len(document.keywords)
        if self.source != "text" and count > self._from_keywords[record].evidence:
            numbers = [self._keyword(keyword, language) for keyword in _tidy(document.keywords)]
            self._from_keywords[record] = _Found(numbers, [KEYWORD_SCORE] * len(numbers), count)

    def forms(self) -> Forms:
        text, key, variants, is_keyword = ([f[column] for f in self._forms] for column in range(4))
        return Forms(text, key, variants, is_keyword)  # type: ignore[arg-type]

    def uses(self) -> Uses:
        found = self._from_text + self._from_keywords
        records = np.tile(np.arange(len(self.records), dtype=np.int32), 2)
        return Uses(
            np.repeat(records, [len(part.forms) for part in found]),
            np.fromiter(chain.from_iterable(part.forms for part in found), np.int32),
            np.fromiter(chain.from_iterable(part.scores for part in found), np.float32),
        )

    def _place(self, document: Document) -> int:
        record, reason = self._register.enter(document, len(self.records))
        if not reason:
            self.records.append(Record(_title(document, record), document.year, document.doi))
            self._from_text.append(_NOTHING)
            self._from_keywords.append(_NOTHING)
            return record
        self.duplicates.append(Duplicate(record, document.id, reason))
        first = self.records[record]
        self.records[record] = first._replace(
            year=first.year or document.year, doi=first.doi or document.doi
        )
        return record

    def _keyword(self, keyword: str, language: str) -> int:
        variants: tuple[str, ...] = ()
        if "(" in keyword:
            self.glossary.scan(keyword, language)
            keyword, variants = split_definition(keyword)
        return self._forms.setdefault((keyword, language, variants, True), len(self._forms))


def _title(document: Document, record: int) -> str:
    """A record with no title goes by its id, less any folders, and never by its text."""
    name = document.doi or base_name(document.id).lstrip("#") or str(record)
    untitled = f"Document {name}" if name.isdecimal() else name
    return (plain_title(document.title) or untitled)[:LONGEST_TITLE]


def _tidy(keywords: tuple[str, ...]) -> list[str]:
    tidied = [plain_title(keyword).lstrip(' *"“').rstrip(' ."”') for keyword in keywords]
    tidied = [k for k in tidied if len(k) <= LONGEST_KEYWORD and any(map(str.isalpha, k))]
    # Some databases print every keyword in capitals, which would make acronyms of them.
    if all(map(str.isupper, tidied)) and any(len(keyword) > 8 for keyword in tidied):
        return [keyword.lower() if len(keyword) > 4 else keyword for keyword in tidied]
    return tidied
