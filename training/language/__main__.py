"""Build a language's data: python -m training.language CODE --treebank FILE [--corpus FILE]"""

import argparse
from pathlib import Path

import numpy as np

from gistkey.language.profile import LANGUAGES, Language
from training.corpora import load_corpus
from training.language.english import english_lemmas
from training.language.tagger import accuracy, train_tagger
from training.language.treebanks import join_hyphens, read_treebank
from training.language.vectors import mine_expressions, train_vectors
from training.language.words import (
    common_words,
    count_tags,
    count_words,
    treebank_lemmas,
    with_arrays,
    word_arrays,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code")
    parser.add_argument("--treebank", type=Path, nargs="+", required=True)
    parser.add_argument("--test", type=Path, nargs="*", default=[])
    parser.add_argument("--corpus", type=Path, nargs="*", default=[])
    parser.add_argument("--wordnet", type=Path, help="WordNet's folder, for English lemmas")
    options = parser.parse_args()
    folder = LANGUAGES / options.code
    sentences = [sentence for path in options.treebank for sentence in read_treebank(path)]
    sentences = [
        join_hyphens(sentence) if number % 8 else sentence
        for number, sentence in enumerate(sentences)
    ]
    # The opening of a paper is enough: the rest would crowd out other fields.
    texts = [document.content[:4000] for path in options.corpus for document in load_corpus(path)]
    counts = count_words(folder, sentences, texts)
    if options.wordnet:
        lemmas = english_lemmas(counts.total, common_words(counts), options.wordnet)
    else:
        lemmas = treebank_lemmas(sentences)
    stemmer = Language(folder).settings.get("stemmer")
    arrays = word_arrays(counts, lemmas, count_tags(sentences), stemmer)
    arrays["tagger"] = train_tagger(sentences, with_arrays(folder, arrays), bits=17, epochs=8)
    np.savez_compressed(folder / "words.npz", **arrays)
    for path in options.test:
        print(
            f"{path.name}: {accuracy(list(read_treebank(path)), Language(folder)):.1f}%", flush=True
        )
    if texts:
        language = Language(folder, lexicon=[])
        np.savez_compressed(folder / "vectors.npz", **train_vectors(texts, language))
        lines = "".join(f"{phrase}\n" for phrase in mine_expressions(texts, language))
        (folder / "expressions.txt").write_text(lines, "utf-8")


if __name__ == "__main__":
    main()
