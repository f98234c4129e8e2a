import io
import json

import pytest

from service.web.bodies import MalformedJsonError
from skipbo.records import reader


def read(data):
    """Each document's line, with its JSON or its fault."""
    found = []
    for document in reader.documents(io.BytesIO(data)):
        try:
            found.append((document.line, document.parse()))
        except MalformedJsonError as error:
            found.append((document.line, str(error)))
    return found


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_way_of_saving_reads_the_same(record, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    line = json.dumps(record, ensure_ascii=False)
    assert read(saved(f"\n{line}\n \n{line}")) == [(2, record), (4, record)]
    assert read(saved("\n" + json.dumps(record, indent=2, ensure_ascii=False))) == [(2, record)]


def test_files_joined_end_to_end_read_as_one(record):
    assert read(f"{json.dumps(record)}\n".encode("utf-8-sig") * 2) == [(1, record), (2, record)]


def test_an_object_on_a_line_of_a_pretty_record_does_not_make_it_json_lines():
    assert read(b'{"seats": [\n{"name": "Ann"}\n]}') == [(1, {"seats": [{"name": "Ann"}]})]


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (b'{"moves": [', "at line {}, column 12"),
        ('{"name": "Zoë"}'.encode("cp1252"), "Line {} is not UTF-8"),
        (b"[1]", "A record is a JSON object"),
        (b"x" * 3000, "too long for a record"),
    ],
)
def test_a_bad_line_spoils_no_other_even_as_the_first(bad, fault, monkeypatch):
    monkeypatch.setattr(reader, "_MOST_CHARACTERS", 1000)
    first, second, third, fourth = read(b"\n".join([bad, b'{"moves": []}'] * 2))
    assert (second, fourth) == ((2, {"moves": []}), (4, {"moves": []}))
    assert fault.format(1) in first[1]
    assert fault.format(3) in third[1]


def test_a_broken_pretty_record_is_one_fault_with_its_place_in_the_file():
    [(_, fault)] = read(b'\n{\n  "moves": [],\n  oops\n}\n')
    assert "at line 4, column 3" in fault


def test_a_record_is_handed_over_before_the_rest_is_read(record):
    file = io.BytesIO(f"{json.dumps(record)}\n".encode() * 1000)
    next(reader.documents(file))
    assert file.tell() < len(file.getvalue()) / 10
