"""From bytes or text, however they were saved or pasted, to plain numbered lines."""

import codecs
import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

from freecell._support.checks import quote
from freecell.errors import FreeCellError

NumberedLines = Iterator[tuple[int, str]]

# Windows doubles the CR when a program writes CRLF to a file opened as text.
_LINE_END = re.compile("\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TERMINAL_CODE = re.compile("\x1b\\[[0-9;]{0,40}[mK]")
_ENTITY = re.compile("&(?:nbsp|spades|hearts|diams|clubs|#[0-9]{2,6}|#x[0-9a-fA-F]{2,5});")
_SHORTCODE = re.compile(":(clubs|diamonds|hearts|spades):")
_QUOTED_REPLY = re.compile("^(?:> ?)+")

# UTF-32's little-endian mark starts like UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "a zip file or a spreadsheet: save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office file: save it as CSV or plain text"),
    (b"\x89PNG", "a picture: type its cards"),
    (b"\xff\xd8\xff", "a picture: type its cards"),
    (b"\x1f\x8b", "a gzip file: unpack it"),
    (b"%PDF", "a PDF file: copy its text"),
    (b"{\\rtf", "rich text: save it as plain text"),
)

_INVISIBLE = "\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\u2066\u2067\u2069"
_PLAIN: dict[int, str] = {
    **dict.fromkeys(map(ord, _INVISIBLE), ""),
    **dict.fromkeys(range(0x202A, 0x202F), ""),
    **dict.fromkeys(map(ord, "‐‑‒–—―−─━"), "-"),
    **dict.fromkeys(map(ord, "“”„«»"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    **dict(zip(map(ord, "♧♢◆◇♡❤♤、"), "♣♦♦♦♥♥♠,", strict=True)),
}
# A byte that is not UTF-8 arrives as a lone surrogate, and is most likely from Windows.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def text_lines(
    text: str | bytes, limit: int, what: str, error: type[FreeCellError]
) -> NumberedLines:
    """The lines of a text that is given whole. One above `limit` is refused unread."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"{what} must be given as str or bytes, not {quote(text)}")
    if len(text) > limit:
        unit = "characters" if isinstance(text, str) else "bytes"
        raise error(f"the text is too long for {what}: the limit is {limit:,} {unit}")
    if isinstance(text, str):
        return _split([text], limit, error)
    return stream_lines([bytes(text)], limit, error)


def stream_lines(chunks: Iterable[bytes], limit: int, error: type[FreeCellError]) -> NumberedLines:
    """The lines of a stream, none longer than `limit`."""
    return _split(_decode(iter(chunks), error), limit, error)


def _decode(chunks: Iterator[bytes], error: type[FreeCellError]) -> Iterator[str]:
    head = b""
    while len(head) < 64 and (chunk := next(chunks, b"")):
        head += chunk
    for signature, kind in _NOT_TEXT:
        if head.startswith(signature):
            raise error(f"this is not plain text but {kind}")
    encoding = _encoding(head[:4096])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chain([head], chunks):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 10, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _split(chunks: Iterable[str], limit: int, error: type[FreeCellError]) -> NumberedLines:
    number, pending = 0, ""
    for chunk in chunks:
        pending += chunk
        # A CR at the end may be the start of a line end that the next chunk completes.
        ready = len(pending) - (2 if pending.endswith("\r\r") else pending.endswith("\r"))
        start = 0
        for end in _LINE_END.finditer(pending, 0, ready):
            number += 1
            if end.start() - start > limit:
                raise error(f"line {number} is too long: the limit is {limit:,} characters")
            yield number, _plain(pending[start : end.start()])
            start = end.end()
        pending = pending[start:]
        if len(pending) > limit + 2:
            raise error(f"line {number + 1} is too long: the limit is {limit:,} characters")
    if pending:
        for offset, line in enumerate(pending.removesuffix("\r").split("\r"), 1):
            yield number + offset, _plain(line)


def _plain(line: str) -> str:
    if "&" in line:
        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if ":" in line:
        line = _SHORTCODE.sub(lambda match: match[1][0].upper(), line)
    if not (line.isascii() and line.isprintable()):
        line = _TERMINAL_CODE.sub("", line.translate(_WINDOWS_1252))
        line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
    return _QUOTED_REPLY.sub("", line)
