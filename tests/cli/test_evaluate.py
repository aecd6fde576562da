import json
from pathlib import Path

import pytest


def scores(result):
    return json.loads(result.stdout)


@pytest.mark.parametrize("top", ["3", "15", "all"])
def test_scoring_a_method_equals_scoring_its_output(cli, top):
    cli(f"extract export.csv --top {top} -o found.jsonl")
    direct = scores(cli(f"evaluate export.csv --top {top} --json --lenient"))
    assert direct == scores(cli("evaluate export.csv --predictions found.jsonl --json --lenient"))
    assert direct["F1@5"] > 10


def test_the_table_shows_the_same_figures(cli):
    figures = scores(cli("evaluate export.csv --json"))
    result = cli("evaluate export.csv")
    (line,) = [line for line in result.stdout.splitlines() if "@10" in line]
    assert list(map(float, line.split("|")[2:5])) == [figures[f"{m}@10"] for m in ("P", "R", "F1")]
    assert "lenient" not in result.stdout
    assert "Scored 20 documents" in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"id": "other", "keyphrases": ["a"]}', "No prediction has the id"),
        ('{"id": "ex01", "keyphrases": []}\n{"id": "ex02"}', "line 2"),
        ('{"id": "ex01", "keyphrases": "a; b"}', "line 1"),
        ('{"id": "ex01", "keyphrases": [7]}', "line 1"),
    ],
)
def test_unusable_predictions_are_refused(cli, content, message):
    Path("found.jsonl").write_text(content)
    assert message in cli("evaluate export.csv --predictions found.jsonl", status=1).stderr


def test_settings_that_would_be_ignored_are_refused(cli):
    assert "--method" in cli("evaluate export.csv --predictions x -m rake", status=2).stderr


def test_a_corpus_without_keywords_is_refused(cli):
    assert "--keywords-column" in cli("evaluate abstract.txt", status=1).stderr


def test_compare_ranks_methods_by_the_scores_of_evaluate(cli):
    rows = scores(cli("compare export.csv -m rake -m wordgraph --metric f1@5 --json"))
    for row in rows:
        assert row["evaluation"] == scores(cli("evaluate export.csv --json -m", row["name"]))
        assert row["interval"][0] < row["evaluation"]["F1@5"] < row["interval"][1]
        assert row["documents_per_second"] > 0
    assert rows[0]["difference"] == 0 > rows[1]["difference"]
    table = cli("compare export.csv -m rake -m wordgraph --metric F1@5").stdout.splitlines()
    assert rows[0]["name"] in table[2]
    assert "F1@O" in cli("compare export.csv -m rake --metric best", status=1).stderr
