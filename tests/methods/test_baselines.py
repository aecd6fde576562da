import networkx as nx
import pytest

from gistkey import Extractor

TEXT = "The sensor network has a network protocol. A protocol error is in the sensor network."


def scores(method, text=TEXT):
    phrases = Extractor(method, top="all", language="en").extract(text)
    return {phrase.text: phrase.score for phrase in phrases}


def test_textrank_sums_unweighted_pagerank_over_adjacent_words():
    rank = nx.pagerank(nx.path_graph(["sensor", "network", "protocol", "error"]), tol=1e-10)
    phrases = ["sensor network", "network protocol", "protocol error"]
    expected = {phrase: sum(map(rank.get, phrase.split())) for phrase in phrases}
    assert scores("textrank") == pytest.approx(expected, abs=1e-6)


def test_textrank_as_published_joins_the_top_third_of_the_words():
    assert scores("textrank:keep=third").keys() == {"network protocol", "network", "protocol"}


def test_rake_scores_words_by_degree_over_frequency():
    text = "The sensor network protocol is a protocol for the sensor network."
    sensor = network = (3 + 2) / 2
    protocol = (3 + 1) / 2
    assert scores("rake", text) == {
        "sensor network protocol": sensor + network + protocol,
        "sensor network": sensor + network,
        "protocol": protocol,
    }


def test_topicrank_groups_by_stems_and_gives_each_topics_first_phrase():
    text = "The sensor network has a battery. The sensor is in a city. A battery is a cost."
    topics = Extractor("topicrank").topics(text)
    assert {topic.phrases for topic in topics} == {
        ("sensor network", "sensor"),
        ("battery",),
        ("city",),
        ("cost",),
    }
    places = {"sensor network": [1, 8], "battery": [5, 15], "city": [12], "cost": [18]}
    graph = nx.complete_graph(places)
    for one, other, edge in graph.edges(data=True):
        edge["weight"] = sum(1 / abs(p - q) for p in places[one] for q in places[other])
    expected = {name: 4 * rank for name, rank in nx.pagerank(graph, tol=1e-10).items()}
    assert scores("topicrank", text) == pytest.approx(expected, abs=1e-5)
