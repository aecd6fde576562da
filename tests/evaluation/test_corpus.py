import numpy as np
import pytest
from scipy import stats

import gistkey
from gistkey import Document, GistkeyError
from gistkey.evaluation.comparison import resampled_means

CORPUS = [
    Document("a", id="1", keywords=("neural networks", "pruning")),
    Document("b", id="2", keywords=("graphs",)),
    Document("c", id="3"),
]


def test_a_missing_prediction_scores_zero_and_an_unlabelled_record_is_left_out():
    evaluation = gistkey.evaluate(CORPUS, predictions={1: [("Neural network", 0.9), {"text": "x"}]})
    assert (evaluation.documents, evaluation.unlabelled, evaluation.unanswered) == (2, 1, 1)
    assert (evaluation["P@5"], evaluation["R@5"], evaluation["F1@M"]) == (10, 25, 25)
    assert evaluation.by_document["F1@O"].tolist() == [0.5, 0]


def test_cutoffs_read_past_the_extractors_own_list_unless_top_is_given(pytestconfig):
    export, short = pytestconfig.rootpath / "examples/export.csv", gistkey.Extractor(top=2)
    deep, cut = gistkey.evaluate(export, short), gistkey.evaluate(export, short, top=2)
    assert deep["F1@M"] == cut["F1@M"]
    assert deep["R@15"] == gistkey.evaluate(export)["R@15"] > cut["R@15"]


def test_stems_can_follow_the_documents_language():
    text = (
        "Les réseaux neuronaux sont utilisés dans la traduction automatique, et nous montrons "
        "que leur apprentissage est plus rapide avec des données qui ont été nettoyées."
    )
    corpus = [Document(text, id="1", keywords=("réseau neuronal",))]
    predictions = {"1": ["réseaux neuronaux"]}
    assert gistkey.evaluate(corpus, predictions=predictions)["F1@M"] == 0
    assert gistkey.evaluate(corpus, predictions=predictions, stem="document")["F1@M"] == 100


def test_strings_are_no_corpus():
    with pytest.raises(GistkeyError, match="Documents with keywords"):
        gistkey.evaluate(["some text"])


def test_paired_intervals_agree_with_scipy():
    random = np.random.default_rng(1)
    first = random.normal(30, 15, 400)
    second = first + random.normal(1, 2, 400)
    means = resampled_means(np.array([first, second]))
    expected = stats.bootstrap([second - first], np.mean, method="percentile", rng=2)
    ours = np.percentile(means[:, 1] - means[:, 0], [2.5, 97.5])
    assert ours == pytest.approx(expected.confidence_interval, abs=0.03)
