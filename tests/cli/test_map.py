import json
import shutil
from pathlib import Path

import pytest

import gistkey


def labels(path):
    return [item["label"] for item in json.loads(Path(path).read_bytes())["network"]["items"]]


def test_the_command_writes_the_page_that_the_library_does(cli):
    result = cli("map export.csv")
    found = gistkey.keyword_map("export.csv")
    assert Path("map.html").read_bytes() == found.to_html().encode()
    assert found.summary in result.stderr
    assert found.themes[0].name in result.stderr


def test_edited_merges_change_the_next_map(cli):
    assert cli("map export.csv --terms keywords -o a.json -o a.csv --merges m.txt -q").output == ""
    first, second, *_ = labels("a.json")
    with Path("m.txt").open("a", encoding="utf-8") as merges:
        merges.write(f"{first}\tthe new name\n{second}\t\n")
    cli("map export.csv --terms keywords -o b.json --thesaurus m.txt")
    assert labels("b.json")[0] == "the new name"
    assert not {first, second} & set(labels("b.json"))


def test_duplicates_are_reported(cli):
    shutil.copy("export.csv", "again.csv")
    result = cli("map export.csv again.csv -o map.json")
    assert "from 20 documents" in result.stderr
    assert "20 duplicate records" in result.stderr
    assert "Duplicates: Active layer thickness" in result.stderr


def test_a_bad_file_among_good_ones_is_named(cli):
    Path("cut.pdf").write_bytes(b"%PDF-1.4 nothing")
    assert "cut.pdf" in cli("map export.csv cut.pdf -o map.json", status=3).stderr
    assert labels("map.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("abstract.txt", "Too few documents"),
        ("export.csv -o map.pdf", "cannot be saved as"),
        ("export.csv -o export.csv", "is an input"),
        ("export.csv --merges merges.html", "thesaurus's name"),
        ("export.csv -o a.csv --merges a.csv", "same name"),
        ("export.csv --max-terms 1", "from 3 to"),
    ],
)
def test_a_refusal_writes_nothing(cli, arguments, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in cli(f"map {arguments}", status=1).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
