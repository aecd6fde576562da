"""Chooses a language's words, and learns how their lemmas are made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import Stemmer

from gistkey.hashing import to_string
from gistkey.language.cleaning import clean
from gistkey.language.lemmas import LONGEST_ENDING, SHORTEST_ROOT
from gistkey.language.profile import Language, folded
from gistkey.language.tags import ADJ, FIRST, HEADLINE, LOWERCASE, MIXED, NOUN, TAGS, UNSURE
from gistkey.resources import pack_text
from training.language.treebanks import Word

MOST_WORDS = 90_000


class WordCounts(NamedTuple):
    total: Counter[str]
    inside: Counter[str]
    """Uses where a capital would mean something."""
    lower: Counter[str]


def with_arrays(folder: Path, arrays: dict[str, Any]) -> Language:
    language = Language(folder)
    language.arrays = arrays
    return language


def count_words(folder: Path, sentences: Iterable[list[Word]], texts: Sequence[str]) -> WordCounts:
    counts = WordCounts(Counter(), Counter(), Counter())
    for sentence in sentences:
        for place, word in enumerate(sentence):
            form = folded(word.form)
            counts.total[form] += 1
            counts.inside[form] += place > 0
            counts.lower[form] += not word.form[0].isupper()
    language = with_arrays(folder, word_arrays(counts._replace(total=Counter()), {}, {}, None))
    spellings: dict[int, str] = {}
    for start in range(0, len(texts), 10_000):
        text = clean(texts[start : start + 10_000])
        tokens, _ = language.tokenise(text)
        forms, first, index = np.unique(tokens.form, return_index=True, return_inverse=True)
        for form, token in zip(forms.tolist(), first.tolist(), strict=True):
            if form not in spellings and tokens.shape[token] <= MIXED:
                written = text.codes[tokens.start[token] : tokens.end[token]]
                spellings[form] = folded(to_string(written))
        inside = tokens.flags & (FIRST | HEADLINE) == 0
        masks = (None, inside, inside & (tokens.shape == LOWERCASE))
        for counter, mask in zip(counts, masks, strict=True):
            for form, count in zip(forms.tolist(), np.bincount(index, mask).tolist(), strict=True):
                if form in spellings:
                    counter[spellings[form]] += int(count)
    return counts


def common_words(counts: WordCounts) -> set[str]:
    return {word for word, count in counts.lower.items() if 2 * count > counts.inside[word]}


def treebank_lemmas(sentences: Iterable[list[Word]]) -> dict[str, str]:
    """Map each noun and adjective to its commonest lemma."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word in sentence:
            if word.tag in (NOUN, ADJ) and word.lemma.isalpha() and word.form.isalpha():
                seen[folded(word.form)][folded(word.lemma)] += 1
    return {form: lemmas.most_common(1)[0][0] for form, lemmas in seen.items()}


def count_tags(sentences: Iterable[list[Word]]) -> dict[str, Counter[int]]:
    tags: dict[str, Counter[int]] = defaultdict(Counter)
    for sentence in sentences:
        for word in sentence:
            tags[folded(word.form)][word.tag] += 1
    return dict(tags)


def _edit(word: str, lemma: str) -> tuple[int, str]:
    shared = max(length for length in range(len(word) + 1) if lemma.startswith(word[:length]))
    return len(word) - shared, lemma[shared:]


def learn_endings(lemmas: Mapping[str, str]) -> dict[str, tuple[int, str]]:
    """Find the endings that call for another edit than their own shorter endings do."""
    seen: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for word, lemma in lemmas.items():
        for length in range(1, min(LONGEST_ENDING, len(word) - 2) + 1):
            seen[word[-length:]][_edit(word, lemma)] += 1
    endings: dict[str, tuple[int, str]] = {}
    for ending in sorted(seen, key=len):
        edit, count = seen[ending].most_common(1)[0]
        inherited = _ending_edit(ending, endings)
        if edit[0] <= len(ending) and count >= 4 + 2 * seen[ending][inherited]:
            endings[ending] = edit
    return endings


def _ending_edit(word: str, endings: Mapping[str, tuple[int, str]]) -> tuple[int, str]:
    tails = (word[-length:] for length in range(LONGEST_ENDING, 0, -1))
    return next((endings[tail] for tail in tails if tail in endings), (0, ""))


def word_arrays(
    counts: WordCounts,
    lemmas: Mapping[str, str],
    tags: Mapping[str, Counter[int]],
    stemmer: str | None,
) -> dict[str, Any]:
    """Build every array of words.npz but the tagger's weights."""
    usable = (word for word, _ in counts.total.most_common() if len(word.split()) == 1)
    chosen = [word for word in usable if counts.total[word] >= 5 or word in tags][:MOST_WORDS]
    words = ["", *sorted(chosen)]
    common = common_words(counts)
    endings = learn_endings({word: lemma for word, lemma in lemmas.items() if word in common})

    def lemma_of(word: str) -> str:
        cut, added = _ending_edit(word, endings)
        guess = word[: len(word) - cut] + added if len(word) - cut >= SHORTEST_ROOT else word
        lemma = "" if word == "'s" else lemmas.get(word, guess if word.isalpha() else word)
        return lemma if len(lemma) <= 2 * len(word) else word

    own = [_edit(word, lemma_of(word)) for word in words]
    edits = {edit: row for row, edit in enumerate(dict.fromkeys([*own, *endings.values()]))}
    stems = list(map(lemma_of, words))
    stems = Stemmer.Stemmer(stemmer).stemWords(stems) if stemmer else stems
    first_with_stem: dict[str, int] = {}
    frequency = np.log1p([counts.total[word] for word in words])
    seen = [tags.get(word, Counter()) for word in words]
    likely = [
        [tag for tag in range(len(TAGS)) if 20 * found[tag] > found.total()] for found in seen
    ]
    kinds = {kind: row for row, kind in enumerate(dict.fromkeys(map(tuple, likely)))}
    sure = [
        found.most_common(1)[0][0]
        if found.total() >= 25 and max(found.values()) >= 0.995 * found.total()
        else UNSURE
        for found in seen
    ]
    return {
        "spellings": pack_text("".join(word + "\n" for word in words)),
        "sure_tag": np.array(sure, np.uint8),
        "kind": np.array([kinds[tuple(kind)] for kind in likely], np.uint16),
        "edit": np.array([edits[edit] for edit in own], np.uint16),
        # How far back the stem's first word is: small numbers, which compress well.
        "stem": np.array(
            [row - first_with_stem.setdefault(stem, row) for row, stem in enumerate(stems)],
            np.int32,
        ),
        "rarity": np.round(255 * (1 - frequency / max(frequency.max(), 1))).astype(np.uint8),
        "common": np.array([word in common for word in words]),
        "cut": np.array([cut for cut, _ in edits], np.int32),
        "added": pack_text("".join(added + "\n" for _, added in edits)),
        "endings": pack_text("".join(ending[::-1] + "\n" for ending in endings)),
        "ending_edit": np.array([edits[edit] for edit in endings.values()], np.int32),
    }
