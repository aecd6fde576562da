import gzip
import json
from pathlib import Path

import pytest

from gistkey import Document, GistkeyError

SAMPLES = {
    path.name: path.read_text("utf-8") for path in Path(__file__).with_name("samples").iterdir()
}
ABSTRACT = "Roasting changes bean density, and so flavour."
SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def expected(name):
    prefix = "" if name.startswith("pubmed") else "A"
    keywords = ("coffee", "roast profile")
    return [
        Document(ABSTRACT, "Café roasting curves", f"{prefix}1", 2021, "10.1000/roast.1", keywords),
        Document("", "Notes on tea", f"{prefix}2", 2019),
    ]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_every_export_gives_the_same_records_however_it_is_saved(read, name, saved):
    assert read(name, SAVED_AS[saved](SAMPLES[name])) == expected(name)


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_the_content_tells_the_format(read, name):
    assert read("download.txt", SAMPLES[name]) == expected(name)


@pytest.mark.parametrize("name", sorted(name for name in SAMPLES if not name.endswith(".xml")))
def test_exports_pasted_together_are_all_read(read, name):
    assert read(name, SAMPLES[name].encode("utf-8-sig") * 2) == expected(name) * 2


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("name", sorted(name for name in SAMPLES if not name.endswith(".xml")))
def test_no_record_is_lost_between_the_blocks_of_a_long_file(read, name, encoding):
    assert read(name, SAMPLES[name] * 700, encoding=encoding) == expected(name) * 700


@pytest.mark.parametrize("name", sorted(set(SAMPLES) - {"library.enw"}))
def test_a_cut_file_keeps_its_whole_records_and_says_so(read, name):
    cut = SAMPLES[name][: SAMPLES[name].index("on tea")]
    whole, broken = read(name, cut, errors="keep")
    assert whole == expected(name)[0]
    assert broken.error.startswith(f"{name}, ")
    with pytest.raises(GistkeyError, match=r"cut short|not valid JSON"):
        read(name, cut)


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("scopus.csv", "Source title", "Food Notes"),
        ("export.ris", "T2", "Food Notes"),
        ("wos_tab.txt", "SO", '"Food" Notes'),
        ("library.bib", "keywords", "Beverages"),
    ],
)
def test_other_fields_are_kept_on_request(read, name, column, value):
    assert read(name, SAMPLES[name], keep_columns=True)[0].columns[column] == value


def test_medline_that_went_through_a_word_processor_keeps_its_abstract(read):
    (document,) = read("a.nbib", "PMID- 1\nTI  - Tea\nAB\xa0\xa0– Tea is brewed.\n")
    assert (document.title, document.text) == ("Tea", "Tea is brewed.")


def test_openalex_abstracts_are_rebuilt(read):
    work = {
        "id": "W1",
        "doi": "https://doi.org/10.1000/x",
        "title": "Tea",
        "publication_year": 2020,
        "keywords": [{"display_name": "By a model"}],
        "abstract_inverted_index": {"tea": [1, 4], "Green": [0], "and": [2], "black": [3]},
    }
    wanted = [Document("Green tea and black tea", "Tea", "W1", 2020, "10.1000/x")]
    for shape in (work, [work], {"meta": {}, "results": [work]}, [{"results": [work]}]):
        assert read("a.json", json.dumps(shape, indent=1)) == wanted
        assert read("a.jsonl", json.dumps(shape)) == wanted


def test_crossref_works_are_found_in_their_envelopes(read):
    work = {
        "DOI": "10.1000/x",
        "title": ["Tea"],
        "subtitle": ["A history"],
        "abstract": "<jats:p>Leaves.</jats:p>",
        "issued": {"date-parts": [[None]]},
        "created": {"date-parts": [[2020, 3]]},
    }
    wanted = [Document(work["abstract"], "Tea: A history", "10.1000/x", 2020, "10.1000/x")]
    for message in (work, {"items": [work]}):
        assert read("a.json", json.dumps({"message-type": "work", "message": message})) == wanted


def test_bibtex_with_a_repeated_field_or_odd_spelling_is_read(read):
    entry = r"@misc{a b, title={M\"{u}ller \& {\o}l {[}$x_{1}${]}}, keywords={a}, keywords={b}}"
    (document,) = read("a.bib", entry)
    assert (document.title, document.keywords) == ("Müller & øl [$x_{1}$]", ("a", "b"))


def test_a_broken_json_line_names_itself_and_spares_the_others(read):
    lines = '{"text": "a"}\n\n{"text": \n7\n{"other": 1}\n{"text": "b \\ud800"}\n'
    documents = read("a.jsonl", lines, errors="keep")
    assert [document.text for document in documents] == ["a", "", "", "", "b \ud800"]
    for document, line in zip(documents[1:4], (3, 4, 5), strict=True):
        assert document.error.startswith(f"a.jsonl, line {line} ")


def pubmed_with(entities):
    return (
        f"<!DOCTYPE PubmedArticleSet [{entities}]><PubmedArticleSet><PubmedArticle>"
        "<MedlineCitation><Article><ArticleTitle>A &e9;</ArticleTitle></Article></MedlineCitation>"
        "</PubmedArticle></PubmedArticleSet>"
    )


def test_xml_entities_are_not_expanded(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    outside = f'<!ENTITY e9 SYSTEM "{(tmp_path / "private.txt").as_uri()}">'
    assert read("a.xml", pubmed_with(outside))[0].title == "A &e9;"
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(GistkeyError, match="entities"):
        read("a.xml", pubmed_with(f'<!ENTITY e0 "ha">{nested}'))
