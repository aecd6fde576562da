import csv
import io
import json
import pickle

import openpyxl
import pyarrow.parquet
import pytest

import gistkey
from gistkey import Document, GistkeyError, Keyphrase, Keyphrases
from gistkey.export import RowFormat, convert_spool, write_chunks

PHRASES = Keyphrases(
    [
        Keyphrase("café crème", "cafe creme", 0.75, ((0, 10), (20, 30)), ("Café crème",), "T1"),
        Keyphrase("milk", "milk", 0.5, ((12, 16),), ()),
    ]
)
PHRASES.language = "fr"
RESULTS = [
    (Document("x", "Café", "a", 2020, "10.1/a", ("k",), {"Cited": 3, "Error": "own"}), PHRASES),
    (Document(id="b", columns={"Tags": ["x", "y"]}), Keyphrases()),
    (Document(id="c", error="broken"), Keyphrases()),
]
SETTINGS = {"method": "ranker", "options": {"style": "author"}}
FLAT = ["csv", "tsv", "xlsx"]


def load(path):
    """Rows as another program reads them."""
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_bytes().splitlines()]
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).worksheets[0].values
        texts = (["" if cell is None else str(cell) for cell in row] for row in rows)
        return [dict(zip(header, row, strict=True)) for row in texts]
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.fixture
def written(tmp_path):
    def written(kind, results=RESULTS, **options):
        gistkey.write(results, tmp_path / f"out.{kind}", **options)
        return tmp_path / f"out.{kind}"

    return written


@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_nested_rows_hold_whole_phrases(written, kind):
    first, empty, broken = load(written(kind))
    assert first["keyphrases"][0] == json.loads(json.dumps(PHRASES[0]._asdict()))
    assert [first[name] for name in ("id", "title", "year", "language")] == [
        "a",
        "Café",
        2020,
        "fr",
    ]
    assert (empty["keyphrases"], broken["error"]) == ([], "broken")


@pytest.mark.parametrize("kind", FLAT)
def test_flat_rows_join_phrases_and_keep_columns(written, kind):
    first, empty, broken = load(written(kind, keep_columns=True, settings={"vocabulary": "v"}))
    assert (first["keyphrases"], first["scores"]) == ("café crème; milk", "0.75; 0.5")
    assert (first["term_ids"], first["new_phrases"]) == ("T1; new", "milk")
    assert (first["Cited"], first["input_Error"], first["error"]) == ("3", "own", "")
    assert (empty["Tags"], broken["error"]) == ("x; y", "broken")


@pytest.mark.parametrize("kind", [*FLAT, "jsonl", "parquet"])
def test_a_row_per_phrase_loses_no_document(written, kind):
    rows = load(written(kind, per="phrase"))
    phrases = [(row["id"], row.get("keyphrase") or row.get("text") or None) for row in rows]
    assert phrases == [("a", "café crème"), ("a", "milk"), ("b", None), ("c", None)]
    assert load(written(kind, [])) == []


def test_parquet_keeps_the_types_of_columns(written):
    rows = load(written("parquet", keep_columns=True))
    assert [row["Cited"] for row in rows] == [3, None, None]


def test_xlsx_and_parquet_record_how_they_were_made(written):
    about = dict(openpyxl.load_workbook(written("xlsx", settings=SETTINGS))["About"].values)
    assert (about["gistkey"], about["options.style"]) == (gistkey.__version__, "author")
    metadata = pyarrow.parquet.read_schema(written("parquet", settings=SETTINGS)).metadata
    assert json.loads(metadata[b"gistkey"]) == {"gistkey": gistkey.__version__, **SETTINGS}


def titled(*titles):
    return [(Document(title=title, id="a"), Keyphrases()) for title in titles]


def test_text_never_becomes_a_formula(written):
    titles = ["=1+1", "+A1", "-A1", "@SUM(A1)", "{=A1}", "http://example.org", "<r><b/></r>"]
    sheet = openpyxl.load_workbook(written("xlsx", titled(*titles))).worksheets[0]
    cells = [(cell.value.strip(), cell.data_type, cell.hyperlink) for cell in sheet["B"][1:]]
    assert cells == [(title, "s", None) for title in titles]
    path = written("csv", titled(*titles[:4]))
    assert [row["title"] for row in load(path)] == [f"'{title}" for title in titles[:4]]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("kind", [*FLAT, "jsonl", "parquet"])
def test_odd_characters_break_no_file(written, kind):
    (row,) = load(written(kind, titled("a\0\x0b\ud800\uffff\n😀z")))
    assert (row["title"][0], row["title"][-2:]) == ("a", "😀z")


def test_a_workbook_keeps_within_excel_s_limits(written, monkeypatch):
    monkeypatch.setattr("gistkey.export.workbook.MAX_ROWS", 3)
    book = openpyxl.load_workbook(written("xlsx", titled("a", "b", "c" * 40_000)))
    assert book.sheetnames == ["Keyphrases", "Keyphrases 2", "About"]
    assert book["Keyphrases 2"]["B2"].value.endswith("c [cut to fit the cell]")


@pytest.mark.parametrize("keep_columns", [False, True])
@pytest.mark.parametrize("kind", [*FLAT, "jsonl", "parquet"])
def test_chunks_made_elsewhere_give_the_same_bytes(written, kind, keep_columns):
    row_format = pickle.loads(pickle.dumps(RowFormat(kind, keep_columns=keep_columns)))
    output = io.BytesIO(row_format.head + b"".join(row_format.chunk([x]) for x in RESULTS))
    if row_format.spooled:
        convert_spool(output, output := io.BytesIO(), row_format)
    assert output.getvalue() == written(kind, keep_columns=keep_columns).read_bytes()


def test_the_terminal_table_passes_on_no_control_codes():
    stream, table = io.BytesIO(), RowFormat("table")
    write_chunks([table.chunk([*RESULTS, *titled("\x1b[2Jgone")])], stream, table)
    text = stream.getvalue().decode()
    assert text.splitlines()[1].split() == ["1", "café", "crème", "0.750", "also", "Café", "crème"]
    assert "error: broken" in text
    assert "\x1b" not in text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_failed_run_leaves_the_old_file(written, kind):
    def failing():
        yield from RESULTS * 200
        raise KeyboardInterrupt

    path = written(kind)
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        gistkey.write(failing(), path)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_an_input_is_never_overwritten(written, tmp_path):
    path = written("csv")
    (tmp_path / "same.csv").hardlink_to(path)
    for given in (path, str(tmp_path / "same.csv"), tmp_path):
        with pytest.raises(GistkeyError, match="is an input"):
            gistkey.write([], path, inputs=[given])
    assert len(load(path)) == 3


def test_nor_is_a_file_that_is_still_to_be_read(tmp_path):
    path = tmp_path / "records.csv"
    path.write_text("title\nTea\n")
    with pytest.raises(GistkeyError, match="is an input"):
        gistkey.write(((document, PHRASES) for document in gistkey.read(path)), path)
    assert path.read_text() == "title\nTea\n"


@pytest.mark.parametrize(
    ("name", "message"), [("out.docx", "tells no output format"), ("no/out.csv", "no folder")]
)
def test_a_bad_target_gets_the_cure(tmp_path, name, message):
    with pytest.raises(GistkeyError, match=message):
        gistkey.write(RESULTS, tmp_path / name)
