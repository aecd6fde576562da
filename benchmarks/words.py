"""Time cleaning, and extraction with a vocabulary of 300,000 terms.

    python -m benchmarks.words CORPORA [--only cleaning vocabulary]

A vocabulary is made of the authors' keywords of the training corpora, filled up with random
phrases of their words. Each term has an id and one random synonym.
"""

import csv
import random
import tempfile
import time
from functools import partial
from pathlib import Path

import gistkey
from benchmarks.tools import corpus, figure, parser, print_table, seconds
from gistkey.extraction.batching import batches
from gistkey.language.cleaning import clean

TERMS = 300_000
processor_seconds = partial(seconds, clock=time.process_time)


def clean_all(groups):
    for group in groups:
        clean(group)


def cleaning(corpora):
    rows = []
    for name in ("dev/inspec", "dev/authors", "dev/krapivin"):
        groups = [[each.content for each in batch] for batch in batches(corpus(corpora, name))]
        texts = [text for group in groups for text in group]
        times = [
            min(processor_seconds(clean_all, given) for _ in range(5)) / sum(map(len, texts))
            for given in (groups, [[text] for text in texts])
        ]
        rows.append([name, *(figure(each * 900e6) for each in times)])
    print_table(["Corpus", "µs per 900 characters, in batches", "One text a call"], rows)


def write_vocabulary(path, documents):
    chance = random.Random(0)
    labels = list(dict.fromkeys(keyword for each in documents for keyword in each.keywords))
    words = [word for label in labels for word in label.split()]
    labels += [" ".join(chance.choices(words, k=3)) for _ in range(TERMS - len(labels))]
    with path.open("w", encoding="utf-8", newline="") as lines:
        writer = csv.writer(lines)
        writer.writerow(["id", "label", "synonyms"])
        for number, label in enumerate(labels[:TERMS]):
            writer.writerow([number, label, " ".join(chance.choices(words, k=2))])


def extract_all(extractor, documents):
    return sum(bool(p.term_id) for _, found in extractor.extract_many(documents) for p in found)


def vocabulary(corpora):
    documents, plain, rows = corpus(corpora, "dev/authors"), gistkey.Extractor(), []
    gistkey.extract(documents[0], vocabulary=["warm-up"])
    for name, pattern in (("One field", "authors-biomed.*"), ("Every field", "authors-*")):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "terms.csv")
            write_vocabulary(path, gistkey.read(sorted((corpora / "train").glob(pattern))))
            start = time.process_time()
            extractor = gistkey.Extractor(vocabulary=path)
            extractor.extract(documents[0])
            loading = time.process_time() - start
        both = (plain, extractor)
        runs = [[processor_seconds(extract_all, e, documents) for e in both] for _ in range(4)]
        without, with_terms = map(min, zip(*runs, strict=True))
        terms = extract_all(extractor, documents) / len(documents)
        rows.append([name, figure(terms), figure(loading), f"{1 - without / with_terms:.0%}"])
    print_table(["Keywords of", "Terms in a top 10", "Seconds to load", "Speed lost"], rows)


if __name__ == "__main__":
    parts = {"cleaning": cleaning, "vocabulary": vocabulary}
    options = parser(__doc__, parts).parse_args()
    for part in options.only:
        parts[part](options.corpora)
