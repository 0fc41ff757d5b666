import codecs

import pytest

from moderati.inputs.files import (
    MAX_BYTES,
    FileError,
    LimitError,
    decode,
    parse_json,
    parse_toml,
    read_bytes,
    read_text,
)

TEXT = "Ærthegn – “Iron Vigil”\nsecond line\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_common_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_big_endian_utf16_with_its_mark():
    assert decode(codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be")) == TEXT


def test_a_file_is_read_up_to_its_limit_and_no_further(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes(b"x" * 100)
    assert read_text(path, limit=100) == "x" * 100
    with pytest.raises(LimitError, match=r"list\.txt: larger than the limit of 99 bytes"):
        read_bytes(path, limit=99)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(FileError, match=r"gone\.json: no such file"):
        read_bytes(tmp_path / "gone.json")
    with pytest.raises(FileError, match="a folder"):
        read_bytes(tmp_path)


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_json, '{"a": 1,\n "b": }', "f, line 2, column 7: not valid JSON"),
        (parse_json, '{"x": {"a": 1},\n "a": "a",\n "x": 2}', "f, line 3: the key 'x' is given twice"),
        (parse_json, '["NaN",\n NaN]', "f, line 2: NaN is not a finite number"),
        (parse_json, "[1e999]", "f, line 1: 1e999 is not a finite number"),
        (parse_json, " \n", "f: the file is empty"),
        (parse_json, '{"a": 1\n "b": 2}', r"f, line 2, column 2: not valid JSON \(Expecting ',' delimiter\)"),
        (parse_json, "9" * 5000, "too many digits"),
        (parse_toml, "a = 1\nb = ?\n", "f, line 2, column 5: not valid TOML"),
        (parse_toml, "a = 1\na = 2\n", "f, line 2.*Cannot overwrite"),
        (parse_toml, "a = [inf]", "inf is not a finite number"),
    ],
    ids=range(10),
)
def test_a_fault_is_told_with_its_place_and_cause(parse, text, message):
    with pytest.raises(FileError, match=message):
        parse(text, "f")


def test_bytes_that_are_not_text_are_refused_by_name():
    with pytest.raises(FileError, match=r"list\.txt: this is not a text file"):
        decode(bytes(range(255)), "list.txt")


def test_toml_may_be_pasted_with_its_code_fence():
    assert parse_toml("```toml\na = 1\n```\n", "f") == {"a": 1}


def test_a_hundred_levels_are_allowed():
    assert parse_json("[" * 100 + "]" * 100, "f")
    assert parse_toml("a = " + "[" * 99 + "]" * 99, "f")


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_json, "[" * 101 + "]" * 101),
        (parse_json, '{"a":' * 100_000),
        (parse_toml, "a = " + "[" * 100 + "]" * 100),
        (parse_toml, "a = " + '{"a" = ' * 5000),
        (parse_toml, "a." * 100_000 + "a = 1"),
    ],
    ids=range(5),
)
def test_deeper_nesting_is_refused(parse, text):
    with pytest.raises(LimitError, match="limit of 100 levels"):
        parse(text, "f")


@pytest.mark.parametrize("parse", [parse_json, parse_toml])
def test_text_over_twenty_megabytes_is_refused(parse):
    with pytest.raises(LimitError, match="limit of 20 MB"):
        parse(" " * (MAX_BYTES + 1), "f")


def test_text_pasted_from_a_web_page_parses_and_sound_text_keeps_its_spaces():
    assert parse_json('\ufeff{\u00a0"a": 1}', "f") == parse_toml("a =\u00a01", "f") == {"a": 1}
    assert parse_json('"a\u00a0b"', "f") == "a\u00a0b"
