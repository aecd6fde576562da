"""The ranker's quality and calibration on the test corpora: python -m benchmarks.ranker CORPORA"""

import numpy as np

import gistkey
from benchmarks.tools import corpus, parser, print_table
from gistkey.evaluation.matching import normal_form
from gistkey.evaluation.metrics import gold_forms
from gistkey.learning.examples import Examples, label
from gistkey.ranking.ranker import Ranker

STYLES = {
    **{"inspec": "index", "semeval2017": "index", "duc2001": "news", "nus": "author"},
    **{"kdd": "author", "authors": "author", "ieee-vis": "author", "kpcrowd": "crowd"},
    **{"fr-taln": "author", "fr-wikinews": "news", "es-cacic": "author", "pt-bn": "crowd"},
}
BANDS = (0.1, 0.2, 0.4, 0.6)


def _candidate_recall(documents, style):
    parts = label(documents, Ranker(style).head.pattern)
    return f"{Examples.joined(part.examples(('count',), {}, {}) for part in parts).coverage:.0%}"


def quality(corpora):
    rows = []
    for name, style in STYLES.items():
        documents = corpus(corpora, f"test/{name}")
        blend = gistkey.evaluate(documents)
        styled = gistkey.evaluate(documents, gistkey.Extractor(style=style))
        automatic = gistkey.evaluate(documents, gistkey.Extractor(style=style), top="auto")
        scores = blend["F1@5"], blend["F1@10"], styled["F1@5"], styled["F1@10"], automatic["F1@M"]
        cells = (f"{score:.1f}" for score in scores)
        rows.append([name, style, _candidate_recall(documents, style), *cells])
    header = ["default F1@5", "default F1@10", "style F1@5", "style F1@10", "style, auto F1@M"]
    print_table(["corpus", "style", "ceiling", *header], rows, left=2)


def _outcomes(documents, style):
    """Return the score of each document's 15 best phrases, and whether each is a keyword."""
    outcomes = []
    for document, phrases in gistkey.Extractor(style=style, top=15).extract_many(documents):
        gold = gold_forms(document.keywords)
        for phrase in phrases:
            forms = map(normal_form, (phrase.text, *phrase.variants))
            outcomes.append((phrase.score, not gold.isdisjoint(forms)))
    return np.array(outcomes).T


def _calibration_error(scores, hits):
    tenths = np.minimum(10 * scores, 9).astype(int)
    return np.abs(np.bincount(tenths, scores - hits)).sum() / len(scores)


def calibration(corpora):
    rows = []
    for name, style in STYLES.items():
        documents = corpus(corpora, f"test/{name}")
        scores, hits = _outcomes(documents, style)
        bands = [np.digitize(scores, BANDS) == band for band in range(1, len(BANDS) + 1)]
        cells = [
            f"{scores[band].mean():.2f} → {hits[band].mean():.2f}" if band.sum() >= 20 else ""
            for band in bands
        ]
        errors = _calibration_error(scores, hits), _calibration_error(*_outcomes(documents, None))
        rows.append([name, style, *cells, *(f"{error:.3f}" for error in errors)])
    ranges = [f"{low} to {high}" for low, high in zip(BANDS, (*BANDS[1:], 1), strict=True)]
    print_table(["corpus", "style", *ranges, "error", "error of the default"], rows, left=2)


if __name__ == "__main__":
    parts = {"quality": quality, "calibration": calibration}
    options = parser(__doc__, parts).parse_args()
    for part in options.only:
        parts[part](options.corpora)
