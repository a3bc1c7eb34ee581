"""Text files as editors save them."""

import pytest

from games.rules.text import NotTextError, decode_text

TEXT = '{"name": "Zoë ♠"}\n\n[]\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_every_way_of_saving_gives_the_same_text(encoding, mark, newline):
    assert decode_text((mark + TEXT.replace("\n", newline)).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf_32_is_not_taken_for_utf_16(encoding):
    assert decode_text(f"\ufeff{TEXT}".encode(encoding)) == TEXT


def test_files_joined_end_to_end_lose_every_mark():
    assert decode_text(TEXT.encode("utf-8-sig") * 2) == TEXT * 2


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"{}\r\n{}\r\nZo\xeb\r\n", "line 3: this is not UTF-8"),
        ("{}\n{}".encode("utf-16")[:-1], "line 2: this is not UTF-16"),
        (b"{}\nPK\x03\x04\0\0", "line 2: this is binary"),
    ],
)
def test_bytes_that_are_not_text_are_refused_with_their_line(raw, message):
    with pytest.raises(NotTextError, match=message):
        decode_text(raw)
