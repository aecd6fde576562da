from concurrent.futures import ThreadPoolExecutor

import pytest
from nltk.stem import PorterStemmer

from gistkey.evaluation.matching import normal_form
from gistkey.evaluation.metrics import exact_scores, lenient_scores, macro_average


def test_english_forms_agree_with_nltks_porter_stemmer():
    porter = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    words = ["relational", "databases", "generalizations", "skies", "dying", "agreed", "ponies"]
    assert normal_form("-".join(words).upper()) == " ".join(map(porter.stem, words))


def test_other_languages_have_their_own_stems_or_none():
    assert normal_form("réseaux neuronaux", "fr") == normal_form("réseau neuronal", "fr")
    assert normal_form("réseaux neuronaux") != normal_form("réseau neuronal")
    assert normal_form("Neural_Networks", "und") == "neural networks"


def test_threads_get_the_same_forms():
    phrases = [f"running{n}ations of generalized networks" for n in range(2000)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(normal_form, phrases)) == list(map(normal_form, phrases))


def test_scores_of_a_list_worked_by_hand():
    keywords = ["Petri nets", "petri-net", "deadlock", "liveness", "absent phrase", "?"]
    scores = exact_scores(keywords, ["petri net", "Petri Nets", "a", "b", "deadlocks", "liveness"])
    assert (scores["P@5"], scores["R@5"]) == (2 / 5, 2 / 4)
    assert (scores["P@10"], scores["R@10"]) == (3 / 10, 3 / 4)
    assert scores["F1@M"] == pytest.approx(0.6)
    assert scores["F1@O"] == 1 / 4


def test_no_phrases_score_nothing():
    assert set(exact_scores(["graph"], []).values()) == {0}


@pytest.mark.parametrize(
    ("gold", "ranked", "expected"),
    [
        (
            ["Neural networks", "Image segmentation", "Training"],
            ["network", "image", "rain", "model", "segmentation"],
            [0.75, 1.0, 0.857143],
        ),
        (["fuzzy inference system"], ["fuzzy", "system", "rule"], [1.0, 2.0, 1.333333]),
    ],
)
def test_lenient_rule_gives_the_worked_values(gold, ranked, expected):
    assert list(lenient_scores(gold, ranked).values()) == pytest.approx(expected, abs=1e-6)
    assert exact_scores(gold, ranked)["P@M"] == 0


def test_each_document_weighs_the_same():
    assert macro_average([{"F1@5": 1.0}, {"F1@5": 0.5}, {"F1@5": 0.0}]) == {"F1@5": 50.0}
