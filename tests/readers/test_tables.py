import csv
import datetime
import io
import random
import zipfile

import pandas as pd
import pytest

from gistkey import Document, GistkeyError
from gistkey.readers import Upload, read_rows

HEADER = ["ID", "Title", "Year", "Abstract"]
ROWS = [[7, 'The "new" café; a study', 2020, "One, two;\nthree\tfour"], [8, "Review", 2021, ""]]
RECORDS = [Document(text, title, str(id), year) for id, title, year, text in ROWS]
LAYOUTS = {
    "plain": [HEADER, *ROWS],
    "title above": [["Search results, 2024"], [], HEADER, *ROWS],
    "details above": [["Title", "My search"], ["Date", "2024"], HEADER, *ROWS],
    "group names above": [["Record", "", "", "Content"], HEADER, *ROWS],
    "empty rows": [[], HEADER, ["", "", "", ""], ROWS[0], [" "], ROWS[1], []],
    "other case": [[f" {name.swapcase()} " for name in HEADER], *ROWS],
    "other order": [row[::-1] for row in [HEADER, *ROWS]],
    "empty columns": [["", *row, ""] for row in [HEADER, *ROWS]],
    "totals": [HEADER, *ROWS, ["Total", "", 4041, ""]],
}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_is_read_however_it_is_laid_out(read, layout, separator):
    text = delimited(LAYOUTS[layout], separator)
    assert read("a.csv", text) == RECORDS
    assert read("a.csv", text.encode("utf-16"), encoding="utf-16") == RECORDS
    assert read("a.csv", f"sep={separator}\n{text}") == RECORDS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_so_is_a_workbook(read, workbook, layout):
    assert read("a.xlsx", workbook(LAYOUTS[layout])) == RECORDS


def test_every_sheet_of_records_is_read(read, workbook):
    book = workbook([["Notes on the search"]], [HEADER, ROWS[0]], [HEADER, ROWS[1]])
    assert read("a.xlsx", book) == RECORDS


def test_parquet_is_read(read):
    assert read("a.parquet", pd.DataFrame(ROWS, columns=HEADER).to_parquet()) == RECORDS


@pytest.mark.parametrize("orient", ["records", "columns", "index", "table"])
def test_json_is_read_as_pandas_writes_it(read, orient):
    assert read("a.json", pd.DataFrame(ROWS, columns=HEADER).to_json(orient=orient)) == RECORDS


def test_a_comment_does_not_stand_in_for_an_abstract(read):
    (document,) = read("a.csv", "Title,Abstract,Comments\nTea,,Exclude this one\n")
    assert document.content == "Tea"


def test_a_text_on_each_line(read):
    found = read("a.txt", "Tea, hot\n\nCoffee", format="lines")
    assert [(x.id, x.text) for x in found] == [("#1", "Tea, hot"), ("#2", ""), ("#3", "Coffee")]


def test_columns_can_be_named(read):
    table = "Nr,Note,Text,When\n5,Wanted,Unwanted,3 May 1999\n"
    found = read("a.csv", table, text_column="note", id_column="Nr", year_column="WHEN")
    assert found == [Document("Wanted", id="5", year=1999)]
    with pytest.raises(GistkeyError, match=r"no column 'Notes'.*Nr, Note, Text, When"):
        read("a.csv", table, text_column="Notes")


@pytest.mark.parametrize(
    ("name", "table"),
    [("a.csv", "Nr,Kind\n1,Article\n2,Review\n"), ("a.jsonl", '{"Nr": 1, "Kind": "Article"}')],
)
def test_a_table_without_text_is_refused_with_its_columns(read, name, table):
    with pytest.raises(GistkeyError, match="--text-column: Nr, Kind"):
        read(name, table, errors="keep")


def test_a_misspelt_column_is_refused_in_json_too(read):
    with pytest.raises(GistkeyError, match=r"no column 'tgas'.*text, tags"):
        read("a.jsonl", '{"text": "a", "tags": ["b"]}', keywords_column="tgas")


def test_a_row_that_does_not_fit_is_reported_not_guessed(read):
    table = "title,abstract,year\nTea, green,Leaves,2020\nCoffee,Beans,2021\n"
    broken, whole = read("a.csv", table, errors="keep")
    assert "line 2 has 4 cells under 3" in broken.error
    assert whole.title == "Coffee"


@pytest.mark.parametrize("table", ["text\nOne, 2,000; three\n", "id,text\n1,One, 2,000; three\n"])
def test_unquoted_commas_in_a_last_and_only_text_column_are_text(read, table):
    assert [document.text for document in read("a.csv", table)] == ["One, 2,000; three"]


def test_blanks_after_a_closing_separator_are_no_cell(read):
    documents = read("a.tsv", "Title\tYear\nTea\t2020\t \n")
    assert [(document.title, document.year) for document in documents] == [("Tea", 2020)]


def test_a_ragged_scopus_file_survives_a_spreadsheet(read):
    table = "Title,Funding Text 1,Source,EID,\nTea,a,Scopus,E1,\nCoffee,a,b,Scopus,E2\n"
    assert [document.id for document in read("a.csv", table)] == ["E1", "E2"]


@pytest.mark.parametrize(
    "year",
    [
        *(2020, 2020.0, "2,020", "2.02E+03", datetime.date(2020, 4, 3)),
        *("03/04/2020", "20200403", "03.04.2020", "3.4.2020", "04.2020", "Apr.2020"),
    ],
)
def test_years_in_any_spelling(read, workbook, year):
    assert read("a.xlsx", workbook([["title", "year"], ["Tea", year]]))[0].year == 2020


def test_another_code_page_can_be_named(read):
    table = "title\nЧай\n".encode("cp1251")
    assert read("a.csv", table, encoding="cp1251")[0].title == "Чай"
    with pytest.raises(GistkeyError, match="not in the encoding"):
        read("a.csv", table, encoding="utf-8")


def test_a_far_cell_is_refused_before_it_takes_the_memory(read):
    import openpyxl

    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1000000"] = "title"
    book.save(stream)
    with pytest.raises(GistkeyError, match="XFD1000000"):
        read("a.xlsx", stream.getvalue())


@pytest.mark.parametrize("honest", [True, False])
def test_a_zip_that_unpacks_past_the_limit_is_refused(read, monkeypatch, honest):
    monkeypatch.setattr("gistkey.readers.source.MAX_UNPACKED_BYTES", 1 << 20)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (3 << 20))
        if not honest:
            archive.filelist[0].file_size = 10
    with pytest.raises(GistkeyError, match="unpacks to more than the limit of 1 MB"):
        read("a.xlsx", stream.getvalue())


def test_other_tables_may_end_in_a_short_row():
    rows = read_rows(Upload("a.csv", b"label,id,synonyms\ntea"), header_names=["label"])
    assert [row.cells for row in rows] == [["label", "id", "synonyms"], ["tea"]]


def test_rows_of_cells_for_other_tables(workbook):
    rows = [["Label", "Replace by"], [], ["nets, petri ", "petri net"], [5, "five"]]
    wanted = [(1, rows[0]), (3, ["nets, petri", "petri net"]), (4, ["5", "five"])]
    for file in (Upload("a.txt", delimited(rows, ";").encode()), Upload("a.xlsx", workbook(rows))):
        assert [row[:2] for row in read_rows(file, header_names=["label"])] == wanted


@pytest.mark.fuzz
def test_whatever_the_csv_module_writes_is_read_back(read):
    chance = random.Random(0)
    for _ in range(300):
        cells = ["x" + "".join(chance.choices('ab",;\t\n é', k=6)) + "x" for _ in range(8)]
        rows = list(zip(cells[:4], cells[4:], strict=True))
        text = delimited([("title", "text"), *rows], chance.choice(",;\t"))
        assert [(x.title, x.text) for x in read("a.csv", text)] == rows
