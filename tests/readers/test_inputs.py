import io
import subprocess
import sys
import tracemalloc

import pytest

import gistkey
from gistkey import GistkeyError
from gistkey.readers import Tally, Upload, input_files


@pytest.fixture
def folder(tmp_path):
    files = {
        "a/note.txt": "Tea.",
        "a/table.csv": "title\nCoffee\n",
        "b/note.txt": "Cocoa.",
        "b/torn.pdf": "%PDF-1.4",
        "b/photo.jpg": "",
        ".git/config": "",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def test_a_folder_is_read_in_order_past_a_bad_file(folder):
    tally = Tally()
    documents = list(gistkey.read(folder, errors="keep", tally=tally))
    assert [x.id for x in documents] == ["a/note.txt", "a/table.csv#1", "b/note.txt", "b/torn.pdf"]
    assert "torn.pdf is damaged" in documents[-1].error
    assert str(tally) == (
        "Read 3 records from 3 files (1 with a title but no abstract or text). "
        "1 more could not be read. Left out 1 file of another kind: b/photo.jpg."
    )
    assert [
        x for file in input_files(folder) for x in gistkey.read(file, errors="keep")
    ] == documents
    with pytest.raises(GistkeyError, match=r"torn\.pdf"):
        list(gistkey.read(folder))


def test_ids_stay_distinct_and_no_file_is_read_twice(folder):
    inputs = [
        folder / "b/note.txt",
        folder / "a",
        folder / "a/note.txt",
        str(folder / "b/note.txt"),
    ]
    assert [x.id for x in gistkey.read(inputs)] == ["b/note.txt", "a/note.txt", "a/table.csv#1"]
    uploads = [Upload("n.txt", b"a"), Upload("n.txt", b"b")]
    assert [x.id for x in gistkey.read(uploads)] == ["n.txt", "n.txt (2)"]


def test_missing_inputs_are_refused_before_any_work(folder):
    with pytest.raises(GistkeyError, match="There is no file or folder"):
        gistkey.read([folder, folder / "absent.csv"], errors="keep")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n", bytes(range(256)) * 4, b"\x7fELF\2\1\0\0\0"]
)
def test_a_binary_file_is_refused(read, data):
    with pytest.raises(GistkeyError, match="binary"):
        read("a.txt", data, errors="keep")


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("Title, abstract and keywords are what we read.\nThen, we stop.\n", 1),
        ("[1] shows that tea is hot.\n", 1),
        ('{"text": "Tea"}\n' * 9000, 9000),
        ("id,text\n1,Tea\n2,Coffee\n", 2),
    ],
    ids=["prose", "bracket", "jsonl", "csv"],
)
def test_standard_input_is_read_in_any_format(monkeypatch, typed, count):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(typed.encode())))
    documents = list(gistkey.read("-"))
    assert len(documents) == count
    assert count > 1 or documents[0].content == typed


@pytest.mark.parametrize(
    ("name", "head", "line", "encoding"),
    [("a.jsonl", "", '{"text": "%s"}\n', None), ("a.csv", "text\n", "%s\n", "utf-8")],
)
def test_long_files_stream(tmp_path, name, head, line, encoding):
    (tmp_path / name).write_text(head + line % ("tea " * 1000) * 5000)
    tally = Tally()
    documents = gistkey.read(tmp_path / name, encoding=encoding, tally=tally)
    tracemalloc.start()
    positions = [tally.position() for _ in documents]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4_000_000
    assert len(positions) == 5000
    assert positions[2500] == pytest.approx(0.5, abs=0.01)


def test_past_a_limit_the_refusal_gives_the_cure(read, monkeypatch):
    monkeypatch.setattr("gistkey.readers.source.MAX_WHOLE_BYTES", 100)
    monkeypatch.setattr("gistkey.readers.source.MAX_RECORD_BYTES", 100)
    with pytest.raises(GistkeyError, match="--encoding utf-8"):
        read("a.csv", "text\n" + "tea\n" * 50)
    lines = f'{{"text": "{"tea " * 99}"}}\n{{"text": "tea"}}\n'
    too_long, whole = read("a.jsonl", lines, errors="keep")
    assert "line 1 is over the limit" in too_long.error
    assert whole.text == "tea"


def test_reading_loads_no_numba(folder):
    code = "import sys, gistkey; list(gistkey.read(sys.argv[1])); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, folder / "a"]).strip() == b"False"
