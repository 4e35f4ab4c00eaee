import gzip
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.logs import saved

from pr_cli.util.errors import InputError
from pr_cli.util.files import MAX_LINE, MAX_NESTING, TextFile, parse_json

TEXT = "één\ntwo\n\nthree\n"
SAVED_AS = {
    "plain": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "no last newline": TEXT.rstrip().encode(),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no bom": TEXT.encode("utf-16-le"),
    "gzip": gzip.compress(TEXT.encode()),
    "gzip members": b"".join(gzip.compress(bytes([byte])) for byte in TEXT.encode()),
    "gzip of utf-16": gzip.compress(TEXT.encode("utf-16")),
    "gzip with padding": gzip.compress(TEXT.encode()) + bytes(100),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_text_reads_the_same_however_it_was_saved(tmp_path, form):
    assert list(TextFile(saved(tmp_path / "f", SAVED_AS[form]))) == ["één", "two", "", "three"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_lines_that_straddle_the_blocks_stay_whole(tmp_path, pack):
    lines = [f"{number}é" * (number % 7) for number in range(1, 12_000)]
    path = saved(tmp_path / "f", pack("\r\n".join(lines).encode()))
    assert list(TextFile(path).lines()) == list(TextFile(path)) == lines


@pytest.mark.parametrize("size", [1, 2, 9])
def test_gzip_that_is_torn_within_its_header_is_empty(tmp_path, size):
    file = TextFile(saved(tmp_path / "f", SAVED_AS["gzip"][:size]))
    assert (list(file), file.gzip_is_torn) == ([], True)


def test_a_line_from_a_pipe_is_given_before_the_next_is_written(monkeypatch):
    read_end, write_end = os.pipe()
    stdin, pipe = os.fdopen(read_end), os.fdopen(write_end, "wb", 0)
    with stdin, ThreadPoolExecutor(1) as pool, pipe:
        monkeypatch.setattr("sys.stdin", stdin)
        lines = iter(TextFile("-"))
        for line in ("1", "role mayor"):
            pipe.write(f"{line}\n".encode())
            assert pool.submit(next, lines).result(60) == line
        pipe.close()
        assert (list(lines), stdin.closed) == ([], False)


def test_gzip_that_is_damaged_before_its_end_is_not_taken_for_torn(tmp_path):
    """Resuming would cut off all that follows a tear."""
    member = SAVED_AS["gzip"]
    for damaged in (b"\x1f!" + member[2:], member[:10] + b"\xff" + member[11:]):
        with pytest.raises(InputError, match="f: the gzip data is damaged"):
            list(TextFile(saved(tmp_path / "f", member + damaged + member)))


def test_a_look_at_the_first_line_leaves_it_to_be_read(tmp_path):
    file = TextFile(saved(tmp_path / "f", "\n  \n first \nsecond\n"))
    assert file.first_line == "first"
    assert list(file) == ["", "  ", " first ", "second"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "f: the file is empty"),
        (b'{\n"a": 1\n"b": 2}', "f:3: not JSON at column 1; check the commas, the brackets"),
        ("{\n  \u201ca\u201d: 1}".encode(), "f:2: not JSON at column 3; .* straight double quotes"),
        (b'{"a": 1, "a": 2}', "f: the key 'a' is given twice"),
        (b'{\n"caf\xe9": 1}', "f:2: not text in UTF-8 or UTF-16"),
        (b" \n" * 50_000 + b'"caf\xe9"', "f:50001: not text in UTF-8 or UTF-16"),
        ("{}".encode("utf-16") + b"\n", "f: not text in UTF-8 or UTF-16"),
        (b"[" * 100_000, "f: nested more than 32 deep"),
        (b"\n" + b"x" * (MAX_LINE + 1), "f:2: the line is longer than 1,000,000 characters"),
        (b"\n" + b"x" * (MAX_LINE + 1) + b"\n1", "f:2: the line is longer"),
        (b"1\n" * MAX_LINE, "f: longer than 1,000,000 characters"),
        (gzip.compress(b"x" * 3 * MAX_LINE), "f:1: the line is longer"),
        (gzip.compress(b"{}")[:-8] + b"bad sums", "f: the gzip data is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        TextFile(saved(tmp_path / "f", content)).json()


def test_a_missing_file_and_a_folder_are_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent: no such file"):
        list(TextFile(tmp_path / "absent"))
    with pytest.raises(InputError, match="cannot read"):
        list(TextFile(tmp_path))


def test_nesting_is_counted_outside_strings_only():
    assert parse_json('["' + '[{\\"' * 100 + '"]') == ['[{"' * 100]
    assert parse_json("[" * MAX_NESTING + "]" * MAX_NESTING)
    assert len(parse_json("[" + "[]," * 100 + "[]]")) == 101
    with pytest.raises(ValueError, match="nested"):
        parse_json("[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1))
