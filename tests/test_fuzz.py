"""Odd texts through the whole path. For a long run:

GISTKEY_FUZZ_ROUNDS=300 NUMBA_BOUNDSCHECK=1 pytest tests/test_fuzz.py
"""

import math
import os
import random

import pytest

import gistkey
from gistkey.extraction.catalogue import METHODS

ROUNDS = int(os.environ.get("GISTKEY_FUZZ_ROUNDS", 2))
LANGUAGES = [None, "en", "fr", "es", "pt", "de", "und"]
PIECES = [
    *" \n\r\t\0.,;:-–'’\"()[]{}<>/\\$&#@%+=_",
    *"\ud800\udfff\u0301\u200d\xad\ufeff\u202eİßﬁ数\U0001f52c\U0010ffff",
    *[
        "\n\n",
        "-\n",
        "'s",
        "n't",
        "l'",
        "qu'",
        "d’",
        "U.S.A.",
        "e.g.",
        "C++",
        ".NET",
        "3.5",
        "IL-6",
    ],
    *["Neural Networks (NNs)", "(NN)", "NNs", " of ", " de la ", " und ", "et al. (2020)", "[1-3]"],
    *["<i>", "</p>", "&amp;", "&#x110000;", "\\emph{", "$x^2$", "http://", "© 2020", "RESULTS:"],
    *["x" * 70, "A" * 300, "a-" * 90, "data " * 40, "(" * 50],
]


def odd_text(choose, prose):
    start = choose.randrange(len(prose))
    text = prose[start : start + choose.choice([0, 1, 3, 20, 200, 2000, 6000])]
    for _ in range(choose.choice([0, 1, 5, 40])):
        place = choose.choice([0, len(text), choose.randint(0, len(text))])
        piece = choose.choice([choose.choice(PIECES)] * 9 + [chr(choose.randrange(0x3000))])
        text = text[:place] + piece + text[place + choose.choice([0, 0, 1, 9]) :]
    return choose.choice([str, str, str, str.upper, str.title])(text)


@pytest.mark.fuzz
@pytest.mark.parametrize("method", METHODS)
def test_any_text_gives_sound_phrases_and_the_same_ones_in_a_batch(method, pytestconfig):
    examples = gistkey.read(pytestconfig.rootpath / "examples/export.csv")
    prose = "\n\n".join(document.content for document in examples)
    for seed in range(ROUNDS):
        for language in LANGUAGES:
            choose = random.Random(f"{seed} {language}")
            extractor = gistkey.Extractor(method, top="all", language=language)
            texts = [odd_text(choose, prose) for _ in range(12)]
            together = extractor.extract_texts(texts, errors="keep")
            for text, phrases in zip(texts, together, strict=True):
                assert [phrases] == extractor.extract_texts([text], errors="keep"), ascii(text)
                for phrase in phrases:
                    assert 0 < len(phrase.text) <= 200, ascii(text)
                    assert math.isfinite(phrase.score), ascii(text)
                    assert phrase.spans, ascii(text)
                    assert all(0 <= a < b <= len(text) for a, b in phrase.spans), ascii(text)
