import json
from pathlib import Path

import networkx as nx

import gistkey


def test_the_best_phrases_are_explained_unless_others_are_named(cli):
    best = gistkey.extract(Path("abstract.txt").read_text("utf-8"), top=3)
    explained = json.loads(cli("explain abstract.txt --json").stdout)
    assert [(each["phrase"], each["rank"]) for each in explained] == [
        (phrase.text, rank) for rank, phrase in enumerate(best, 1)
    ]
    assert "not in the text" in cli("explain abstract.txt", "quantum gravity").stdout


def test_one_record_of_several_must_be_chosen(cli):
    assert "'ex01'" in cli("explain export.csv", status=1).stderr
    assert "no record 'ex99'" in cli("explain export.csv --id ex99", status=1).stderr
    assert "ranks" in cli("explain export.csv --id ex16", "battery storage").stdout


def test_both_graphs_are_written_as_graphml(cli):
    for method, kind in [("wordgraph", "words"), ("fuzzy-topics", "topics")]:
        cli(f"explain abstract.txt -m {method} --graphml graph.graphml")
        graph = nx.read_graphml("graph.graphml")
        assert graph.graph["kind"] == kind
        assert any("radar" in label.lower() for _, label in graph.nodes(data="label"))
        assert graph.number_of_edges()


def test_topics_are_those_of_the_library(cli):
    extractor = gistkey.Extractor("fuzzy-topics")
    rows = [json.loads(line) for line in cli("topics export.csv --top 4").stdout.splitlines()]
    for document, row in zip(gistkey.read("export.csv"), rows, strict=True):
        expected = [list(topic.phrases) for topic in extractor.topics(document)[:4]]
        assert [topic["phrases"] for topic in row["topics"]] == expected
    cli("topics export.csv -o topics.txt")
    assert rows[0]["topics"][0]["label"] in Path("topics.txt").read_text("utf-8")


def test_a_method_without_topics_says_so(cli):
    result = cli("topics export.csv -m rake", status=1)
    assert "topics" in result.stderr
    assert not result.stdout
