"""Bytes to text."""

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.files.text import decode, decode_exactly, encoding_warnings

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_gets_no_warning_and_can_be_written_back_with_its_mark(encoding):
    source = "\ufeffname: 沈雀\r\n".encode(encoding)
    assert (decode(source, "a"), encoding_warnings(source, "a")) == ("name: 沈雀\n", [])
    text, found = decode_exactly(source, "a")
    assert text.encode(found) == source


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("name: 沈雀在码头\n", "gbk", "GB18030"),
        ("kind: fight\ncombatants:\n  - {name: 沈雀, type: pc}\n  - {name: Razor, type: boss}\n", "gbk", "GB18030"),
        ('{"kind":"fight","combatants":[{"name":"沈雀","type":"pc"}]}', "gbk", "GB18030"),
        ('{"kind":"fight","combatants":[{"name":"Señor Núñez","type":"pc"}]}', "cp1252", "Windows-1252"),
        ("name: さくらの戦い\n", "cp932", "CP932"),
        ("name: Zoë O’Neil\n", "cp1252", "Windows-1252"),
        ("OTTO MÜLLER, 41\n", "cp1252", "Windows-1252"),
        pytest.param("a line\n" * 50_000 + "José\n", "cp1252", "Windows-1252", id="late"),
    ],
)
def test_any_other_encoding_is_named(text, encoding, named):
    source = text.encode(encoding)
    assert decode(source, "my.txt") == text
    (warning,) = encoding_warnings(source, "my.txt")
    assert warning.startswith(f"my.txt is not Unicode, and was read as {named}")


@pytest.mark.parametrize("text", ["", "word", "{}", "OTTO BRANDT, 41", "BMW driver", "dex\n50", "a\x1b[31m\b", "é"])
def test_utf_8_that_looks_like_something_else_is_text(text):
    assert (decode(text.encode(), "a"), encoding_warnings(text.encode(), "a")) == (text, [])


@pytest.mark.parametrize("source", [b"\x89PNG\r\n\x1a\n\0\0", b"PK\3\4\0\0", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"])
def test_a_file_that_is_not_text_is_refused(source):
    with pytest.raises(Refusal, match="not a text file"):
        decode(source, "a")
