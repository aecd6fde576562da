import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import gistkey
from gistkey.integrations.sklearn import KeyphraseVectorizer


@pytest.mark.filterwarnings("ignore")
def test_the_estimator_checks_run_and_pass():
    results = check_estimator(KeyphraseVectorizer())
    assert sum(result["status"] == "passed" for result in results) > 35


def test_a_cell_holds_the_phrase_s_score(texts):
    vectorizer = KeyphraseVectorizer(top=4)
    matrix = vectorizer.fit_transform([*texts, None]).toarray()
    for row, text in zip(matrix, [*texts, ""], strict=True):
        held = {key: row[column] for key, column in vectorizer.vocabulary_.items() if row[column]}
        assert held == {phrase.key: phrase.score for phrase in gistkey.extract(text, top=4)}
    assert (vectorizer.transform(iter(texts)).toarray() == matrix[:4]).all()


def test_rare_phrases_can_be_left_out(texts):
    names = KeyphraseVectorizer(min_df=2).fit(texts).get_feature_names_out()
    assert "drip irrigation" in [name.lower() for name in names]
    assert "vineyards" not in names
    assert KeyphraseVectorizer(max_features=2).fit_transform(texts).shape == (4, 2)


@pytest.mark.parametrize("columns", ["text", ["title", "text"]])
def test_it_feeds_a_classifier_from_a_data_frame(texts, columns):
    frame = pd.DataFrame({"title": ["A", None, "C", "D"], "text": texts})
    features = make_column_transformer((KeyphraseVectorizer(binary=True), columns))
    model = make_pipeline(features, LogisticRegression()).fit(frame, [0, 1, 0, 1])
    unseen = pd.DataFrame({"title": ["", ""], "text": ["On drip irrigation.", "On Petri nets."]})
    assert model.predict(unseen).tolist() == [1, 0]
