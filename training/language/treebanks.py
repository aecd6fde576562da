"""Reads CoNLL-U treebanks into gistkey's tags."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gistkey.language.tags import ADJ, GERUND, NOUN, NUM, PARTICIPLE, PROPN, TAGS, VERB

_PENN = {
    "NOUN": "NN NNS FW",
    "PROPN": "NNP NNPS",
    "ADJ": "JJ JJR JJS AFX",
    "VERB": "VB VBD VBP VBZ VBG VBN",
    "AUX": "MD",
    "ADV": "RB RBR RBS WRB",
    "NUM": "CD LS",
    "ADP": "IN RP",
    "DET": "DT PDT",
    "CCONJ": "CC",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "PART": "TO POS",
    "SYM": "SYM $",
    "INTJ": "UH",
}
_FROM_PENN = {penn: tag for tag, names in _PENN.items() for penn in names.split()}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being"}


class Word(NamedTuple):
    form: str
    lemma: str
    tag: int
    glued: bool
    """No space follows."""


def _tag(form: str, universal: str, specific: str, features: str) -> int:
    if universal == "_":
        universal = "AUX" if form.lower() in _BE else _FROM_PENN.get(specific, "PUNCT")
    if universal == "VERB" and specific == "VBG":
        return GERUND
    if universal == "VERB" and (specific == "VBN" or "VerbForm=Part" in features):
        return PARTICIPLE
    return TAGS.index(universal)


def read_treebank(path: Path) -> Iterator[list[Word]]:
    """Yield sentences of syntactic words: French "du" comes as "de" and "le"."""
    sentence: list[Word] = []
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for line in [*lines, ""]:
            fields = line.rstrip("\n").split("\t")
            if fields[0].isdecimal():
                _, form, lemma, universal, specific, features, *_, other = fields
                tag = _tag(form, universal, specific, features)
                sentence.append(
                    Word(_BRACKETS.get(form, form), lemma, tag, "SpaceAfter=No" in other)
                )
            elif not line.strip() and sentence:
                yield sentence
                sentence = []


def join_hyphens(sentence: list[Word]) -> list[Word]:
    """Join "long", "-", "term" into the one token that the tokeniser makes of it."""
    joined: list[Word] = []
    for word in sentence:
        if len(joined) > 1 and joined[-1].form == "-" and joined[-1].glued and joined[-2].glued:
            joined.pop()
            tag = word.tag if word.tag in (NOUN, PROPN, NUM, GERUND, VERB) else ADJ
            first = joined.pop()
            tag = first.tag if tag == NUM else tag
            word = Word(f"{first.form}-{word.form}", "_", tag, word.glued)
        joined.append(word)
    return joined
