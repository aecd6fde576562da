from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from gistkey import Extractor, GistkeyError
from gistkey.language.tags import ADJ, NOUN, VERB
from gistkey.methods.wordgraph import WordGraph

THESIS = WordGraph(
    window=3, embeddings=False, damping=0.85, expressions=True, vague_adjectives=True
)
SPELLINGS = {"world war ii": "world_war_2"}


@pytest.fixture
def example(worked):
    """The thesis's sentences with the example's own tags, so that the tagger plays no part."""
    case = worked["cooccurrence"]
    tagged = [pair.rsplit("/", 1) for line in case["model_labelled_tags"] for pair in line.split()]
    by_tag = {"NN": NOUN, "JJ": ADJ}
    roles = [by_tag.get(tag[:2], VERB) for word, tag in tagged for _ in word.split("_")]

    class Tagged(WordGraph):
        def revise(self, batch, mentions):
            batch.roles[:] = roles
            return batch.find_mentions(self.rule)

    def extractor(**options):
        method = Tagged(**replace(THESIS, **options).settings)
        return Extractor(method, top="all", lexicon=case["mwe_lexicon"], language="en")

    return case["text"], extractor


def named_edges(network):
    names = [SPELLINGS.get(node["label"], node["label"]) for node in network.nodes]
    return sorted([*sorted([names[a], names[b]]), weight] for a, b, weight in network.edges)


def test_the_thesis_text_gives_its_graph(worked, example):
    text, extractor = example
    assert named_edges(extractor().network(text)) == worked["cooccurrence"]["edges"]


def test_the_thesis_text_gives_its_table_1(worked, example):
    text, extractor = example
    for name, printed in worked["table_1"]["printed"].items():
        centrality = name.removesuffix("_undamped")
        nodes = extractor(centrality=centrality, damping=1, length="weight").network(text).nodes
        found = {SPELLINGS.get(n["label"], n["label"]): round(n["score"], 3) for n in nodes}
        assert found == printed


def test_inverse_lengths(worked, example):
    text, extractor = example
    for centrality, expected in worked["table_1"]["computed_with_inverse_length"].items():
        nodes = extractor(centrality=centrality, length="inverse").network(text).nodes
        found = {SPELLINGS.get(node["label"], node["label"]): node["score"] for node in nodes}
        assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("assembly", ["mean", "sum"])
def test_phrase_assembly(worked, example, assembly):
    text, extractor = example
    phrases = extractor(phrases=assembly).extract(text)
    names, scores = zip(*worked["phrase_assembly"][assembly], strict=True)
    assert [phrase.text.lower() for phrase in phrases] == [n.replace("_", " ") for n in names]
    assert [phrase.score for phrase in phrases] == pytest.approx(scores, abs=1e-5)


def test_single_words_are_the_nodes(worked, example):
    text, extractor = example
    words = {
        phrase.text.lower().replace(" ", "_") for phrase in extractor(phrases="words").extract(text)
    }
    assert words == worked["table_1"]["printed"]["degree"].keys()


def weights(tmp_path, vectors, text, **options):
    path = tmp_path / "vectors.txt"
    path.write_text("".join(f"{word} {x} {y}\n" for word, (x, y) in vectors.items()))
    method = replace(THESIS, embeddings=True, **options)
    extractor = Extractor(method, vectors=path, lexicon=["sensor network"], language="en")
    return [weight for _, _, weight in named_edges(extractor.network(text))]


@pytest.mark.parametrize("offset", ["code", "text"])
def test_edge_weights_of_the_worked_example(worked, tmp_path, offset):
    nouns = {"a": "algorithm", "b": "battery", "c": "city"}
    vectors = {nouns[name]: vector for name, vector in worked["edge_weights"]["vectors"].items()}
    for case in worked["edge_weights"]["cases"]:
        text = "".join(f"The {nouns[a]} of the {nouns[b]}. " * n for a, b, n in case["counts"])
        found = weights(tmp_path, vectors, text, offset=offset)
        assert found == pytest.approx(case[f"offset_{offset}"], abs=1e-5)


def test_cosines_of_the_worked_example(worked, tmp_path):
    for case in worked["cosine"]["cases"]:
        text = f"The {case['a']} of the {case['b']}."
        (shifted,) = weights(tmp_path, worked["cosine"]["vectors"], text, offset="text")
        assert shifted / 2 == pytest.approx(case["computed"], abs=1e-5)


def test_an_expression_has_its_words_mean_vector_and_an_unknown_word_is_neutral(tmp_path):
    vectors = {"sensor": (1, 0), "network": (0, 1), "city": (1, 0)}
    text = "The sensor network of the city. The city of the king."
    found = weights(tmp_path, vectors, text, neutral_cosine=-0.25, offset="text")
    assert found == pytest.approx([0, np.sqrt(0.5) + 0.25], abs=1e-6)


def test_an_explanation_has_the_centralities_that_networkx_finds_in_the_graph(abstract):
    extractor = Extractor(WordGraph(damping=0.85))
    _, nodes, edges = extractor.network(abstract)
    graph = nx.Graph()
    graph.add_nodes_from(node["label"] for node in nodes)
    graph.add_weighted_edges_from((nodes[a]["label"], nodes[b]["label"], w) for a, b, w in edges)
    explanation = extractor.explain(abstract, "sensor node")
    words, neighbours = explanation.tables
    rows = {row[0]: dict(zip(words.columns, row, strict=True)) for row in words.rows}
    assert list(rows) == ["sensor", "node"]
    assert rows["node"]["pagerank"] == pytest.approx(nx.pagerank(graph)["node"], abs=1e-5)
    assert rows["node"]["degree"] == pytest.approx(nx.degree_centrality(graph)["node"])
    assert explanation.score == pytest.approx(sum(row["pagerank"] for row in rows.values()))
    assert {other for word, other, _ in neighbours.rows if word == "node"} == set(graph["node"])


def test_a_vague_adjective_goes_unless_it_is_part_of_a_term():
    text = "We give a novel therapy to patients with multiple sclerosis, as in previous trials."
    found = {phrase.text for phrase in Extractor("wordgraph").extract(text)}
    assert found == {"therapy", "patients", "multiple sclerosis", "trials"}
    kept = {phrase.text for phrase in Extractor("wordgraph:vague_adjectives=true").extract(text)}
    assert {"novel therapy", "previous trials"} < kept


@pytest.mark.parametrize("options", [{"window": 2.5}, {"window": True}, {"embeddings": "no"}])
def test_an_option_of_the_wrong_type_is_refused(options):
    with pytest.raises(GistkeyError, match="cannot be"):
        WordGraph(**options)
