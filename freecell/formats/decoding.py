"""From bytes or text, however they were saved or pasted, to plain numbered lines."""

import codecs
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO

from freecell._support.checks import quote
from freecell.errors import FreeCellError

NumberedLines = Iterator[tuple[int, str]]
Source = str | os.PathLike[str] | IO[bytes] | IO[str]

_CHUNK = 2**16

# Windows doubles the CR when a program writes CRLF to a file opened as text.
_LINE_END = re.compile("\r\r\n|\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TERMINAL_CODE = re.compile("\x1b\\[[0-9;]{0,40}[mK]")
_ENTITY = re.compile("&(?:nbsp|spades|hearts|diams|clubs|#[0-9]{2,6}|#x[0-9a-fA-F]{2,5});")
_SHORTCODE = re.compile(":(clubs|diamonds|hearts|spades):")
_QUOTED_REPLY = re.compile("^(?:> ?)+")

_NOT_TEXT = (
    (b"PK\x03\x04", "a zip file or a spreadsheet: save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office file: save it as CSV or plain text"),
    (b"\x89PNG", "a picture: type its cards"),
    (b"\xff\xd8\xff", "a picture: type its cards"),
    (b"\x1f\x8b", "a gzip file: unpack it"),
    (b"%PDF", "a PDF file: copy its text"),
    (b"{\\rtf", "rich text: save it as plain text"),
)

# What each typographic mark stands for. Those of Windows-1252 arrive as the surrogates \udcXX.
_PLAIN = {
    **dict.fromkeys("\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", ""),
    **dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2069\udcad", ""),
    **dict.fromkeys("‐‑‒–—―−─━\udc96\udc97", "-"),
    **dict.fromkeys("“”„«»\udc84\udc93\udc94\udcab\udcbb", '"'),
    **dict.fromkeys("‘’\udc91\udc92", "'"),
    **dict.fromkeys("│┃║", "|"),
    **dict(zip("♧♢◆◇♡❤♤、\udca0\udc95\udcb7", "♣♦♦♦♥♥♠, •·", strict=True)),
    **dict.fromkeys("…\udc85", ".."),
}


def text_lines(
    text: str | bytes | bytearray, limit: int, what: str, error: type[FreeCellError]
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


def file_lines(source: Source, limit: int, error: type[FreeCellError]) -> NumberedLines:
    """The lines of a path or an open file, read as they are needed, none longer than `limit`."""
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {quote(source)}")
    return stream_lines(_chunks(source), limit, error)


def _chunks(source: Source) -> Iterator[bytes]:
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb"))  # noqa: PTH123  # pathlib loads slowly
        # read1 gives what a pipe has so far, where read would wait for a whole chunk.
        read = getattr(source, "read1", source.read)
        while chunk := read(_CHUNK):
            yield chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk


def _decode(chunks: Iterator[bytes], error: type[FreeCellError]) -> Iterator[str]:
    head = b""
    while len(head) < 8 and (chunk := next(chunks, b"")):
        head += chunk
    for signature, kind in _NOT_TEXT:
        if head.startswith(signature):
            raise error(f"this is not plain text but {kind}")
    encoding = json.detect_encoding(head)
    try:
        yield from codecs.iterdecode(chain([head], chunks), encoding, "surrogateescape")
    except UnicodeError:
        raise error(f"this is not plain text, or is {encoding} that is damaged") from None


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
        import html

        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if ":" in line:
        line = _SHORTCODE.sub(lambda match: match[1][0].upper(), line)
    if not (line.isascii() and line.isprintable()):
        line = _TERMINAL_CODE.sub("", line)
        line = line.translate({ord(char): _plain_character(char) for char in set(line)})
    return _QUOTED_REPLY.sub("", line)


def _plain_character(char: str) -> str:
    normal = unicodedata.normalize("NFKC", char)
    # A character that stands for a whole phrase is left alone, or a short text could become huge.
    return _PLAIN.get(char, _PLAIN.get(normal, normal if len(normal) <= 2 else char))
