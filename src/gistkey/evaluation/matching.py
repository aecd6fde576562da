"""When two phrases count as the same."""

import re
import threading

import Stemmer

_WORD = re.compile(r"[^\W_]+")


class _Stemmers(threading.local):
    """One set for each thread, as a stemmer has state."""

    def __init__(self) -> None:
        self.by_language: dict[str, Stemmer.Stemmer | None] = {}

    def __getitem__(self, language: str) -> "Stemmer.Stemmer | None":
        if language not in self.by_language:
            try:
                stemmer = Stemmer.Stemmer("porter" if language == "en" else language)
            except KeyError:
                stemmer = None
            self.by_language[language] = stemmer
        return self.by_language[language]


_stemmers = _Stemmers()


def normal_form(phrase: str, language: str = "en") -> str:
    """Lower-case, split on anything but letters and digits, and stem.

    English has Porter's stemmer, as in the literature. Any other ISO 639-1 code has its Snowball
    stemmer, or none if Snowball lacks the language.

    >>> normal_form("Out-of-print Materials")
    'out of print materi'
    """
    words = _WORD.findall(phrase.lower())
    stemmer = _stemmers[language]
    return " ".join(stemmer.stemWords(words) if stemmer else words)
