"""Measure detection and the language layer: python -m training.language.measure FILE...

A file is a corpus (.jsonl.gz), or a treebank whose sentences are taken ten at a time.
Times are in microseconds for 900 characters, the best of several runs.
"""

import sys
import timeit
from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from gistkey.extraction.batching import batches
from gistkey.extraction.extractor import Extractor
from gistkey.language.batch import Batch
from gistkey.language.cleaning import clean
from gistkey.language.detection import detect_languages
from gistkey.language.profile import load_language
from gistkey.records import Document
from training.corpora import load_corpus
from training.language.treebanks import read_treebank


def read_documents(path: Path) -> list[Document]:
    if ".conllu" not in path.suffixes:
        return load_corpus(path)
    sentences = [
        "".join(word.form + " " * (not word.glued) for word in sentence)
        for sentence in read_treebank(path)
    ]
    return [Document("".join(sentences[at : at + 10])) for at in range(0, len(sentences), 10)]


def seconds(work: Callable, pieces: Sequence) -> float:
    return timeit.timeit(lambda: deque(map(work, pieces), maxlen=0), number=1)


def main() -> None:
    extractor = Extractor()
    print("file", "detected", "detection", "layer", "extraction", sep="\t")
    for path in map(Path, sys.argv[1:]):
        strings = [[each.content for each in batch] for batch in batches(read_documents(path))]
        texts = list(map(clean, strings))
        found = Counter(code for text in texts for code in detect_languages(text))
        language = load_language(found.most_common(1)[0][0])
        layer = partial(Batch, language=language, rule=extractor.method.rule)
        stages = ((detect_languages, texts), (layer, texts), (extractor.extract_texts, strings))
        # The stages take turns, so that none has the processor's cache to itself.
        rounds = [[seconds(*stage) for stage in stages] for _ in range(8)]
        times = map(min, zip(*rounds, strict=True))
        units = sum(len(text.codes) for text in texts) / 900
        print(path.name, dict(found), *(f"{1e6 * time / units:.1f}" for time in times), sep="\t")


if __name__ == "__main__":
    main()
