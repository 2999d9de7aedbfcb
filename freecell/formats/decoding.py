"""From a file or a text, however it was saved or pasted, to numbered lines."""

import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import repeat
from typing import IO, Any, NamedTuple

from freecell._support.checks import quote
from freecell.errors import FreeCellError
from freecell.formats.containers import MAX_WHOLE_FILE, SIGNATURES, contents

Line = tuple[int, str]
Source = str | os.PathLike[str] | IO[bytes] | IO[str]

# The most text that one board may take, and a line of any file. A board takes about 250 characters.
MAX_BOARD_TEXT = 100_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SHORTEST_HEAD, _CHUNK = 256, 2**16
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Office file: save it as xlsx, CSV or plain text",
    b"SQLite format": "a database: export its deals as a table",
    b"\x89PNG": "a picture: type its cards",
    b"\xff\xd8\xff": "a picture: type its cards",
    b"\x1f\x8b": "a gzip file: unpack it",
    b"%PDF": "a PDF file: copy its text",
    b"{\\rtf": "rich text: save it as plain text",
}

_TERMINAL_CODE = re.compile("\x1b\\[[0-9;]{0,40}[mK]")
_ENTITY = re.compile("&(?:nbsp|spades|hearts|diams|clubs|#[0-9]{2,6}|#x[0-9a-fA-F]{2,5});")
_QUOTED_REPLY = re.compile("^(?:> ?)+")
_PLAIN = {
    **dict.fromkeys("\0\x1a\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", ""),
    **dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2069", ""),
    **dict.fromkeys("‐‑‒–—―−─━", "-"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("│┃║", "|"),
    **dict(zip("♧♢◆◇♡❤♤、", "♣♦♦♦♥♥♠,", strict=True)),
    "…": "..",
}


class Text(NamedTuple):
    """A text that is read once, as lines or whole. Its faults raise `error`."""

    head: str
    """How it begins, to choose a reader by."""
    stream: IO[str]
    error: type[FreeCellError]

    def lines(self, limit: int = MAX_BOARD_TEXT) -> Iterator[Line]:
        """Each line with its number, as it is needed."""
        number, last = 0, ""
        for read in iter(partial(self.stream.readline, limit + 2), ""):
            # Windows doubles the CR when a program writes CRLF to a file opened as text.
            if read.lstrip("\0") not in ("\r\n", "\n") or not last.endswith("\r"):
                for line in read.splitlines():
                    number += 1
                    if len(line) > limit:
                        fault = f"is too long: the limit is {limit:,} characters"
                        raise self.error(f"line {number} {fault}")
                    yield number, line
            last = read

    def whole(self) -> str:
        text = self.stream.read(MAX_WHOLE_FILE + 1)
        if len(text) > MAX_WHOLE_FILE:
            raise self.error(f"it is too long: the limit is {MAX_WHOLE_FILE:,} characters")
        return text


def given_text(text: str | bytes, limit: int, what: str, error: type[FreeCellError]) -> Text:
    """A text that is given whole. One above `limit` is refused unread."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"{what} must be given as str or bytes, not {quote(text)}")
    if len(text) > limit:
        unit = "characters" if isinstance(text, str) else "bytes"
        raise error(f"the text is too long for {what}: the limit is {limit:,} {unit}")
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
        return Text(text[:_CHUNK], io.StringIO(text, newline=""), error)
    return _decode(io.BytesIO(text).read, error)


def check_source(source: object) -> None:
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {quote(source)}")


@contextmanager
def open_text(source: Source, error: type[FreeCellError]) -> Iterator[Text]:
    """The text of a path or an open file. A spreadsheet or a Parquet file gives its rows as CSV."""
    check_source(source)
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb"))  # noqa: PTH123  # pathlib loads slowly
        # read1 gives what a pipe has so far, where read would wait for a whole chunk.
        yield _decode(getattr(source, "read1", source.read), error)


class _Rewound(io.RawIOBase):
    """A stream whose first bytes can be looked at, though it cannot seek."""

    def __init__(self, chunks: Iterator[bytes | str]) -> None:
        self._chunks, self.is_text, self.head = chunks, False, b""
        while len(self.head) < _SHORTEST_HEAD and (chunk := self._chunk()):
            self.head += chunk
        self._ready = self.head

    def _chunk(self) -> bytes:
        chunk = next(self._chunks, b"")
        self.is_text |= isinstance(chunk, str)
        return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        ready = self._ready or self._chunk()
        size = min(len(ready), len(buffer))
        buffer[:size], self._ready = ready[:size], ready[size:]
        return size


def _decode(read: Callable[[int], bytes | str], error: type[FreeCellError]) -> Text:
    raw = _Rewound(map(read, repeat(_CHUNK)))
    if raw.head.startswith(SIGNATURES):
        raw = _Rewound(contents(raw.head, io.BufferedReader(raw), error))
    head, stream = raw.head, io.BufferedReader(raw, _CHUNK)
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise error(f"this is not plain text but {kind}")
    encoding = "utf_8" if raw.is_text else _encoding(head, error)
    text = io.TextIOWrapper(stream, encoding.replace("utf_8", "utf_8_sig"), "replace", newline="")
    return Text(head.decode(text.encoding, "replace"), text, error)


def _encoding(head: bytes, error: type[FreeCellError]) -> str:
    from charset_normalizer import from_bytes

    if len(head) >= _SHORTEST_HEAD:
        # The sample must not end in the middle of a character.
        ends = range(len(head) & ~3, 0, -4)
        head = head[: next((end for end in ends if head[end - 1] < 0x80), None)]
    # Cards are no language, so no decoding is ruled out for looking like a mess.
    best = from_bytes(head, cp_isolation=_ENCODINGS, threshold=100).best()
    if best is None:
        raise error("this is not text in UTF-8, UTF-16 or Windows-1252")
    return best.encoding


def plain_lines(lines: Iterable[Line]) -> Iterator[Line]:
    return ((number, plain(line)) for number, line in lines)


def plain(line: str) -> str:
    """A line without what chat programs, web pages, terminals and word processors put in."""
    if "&" in line:
        import html

        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if not (line.isascii() and line.isprintable()):
        line = _TERMINAL_CODE.sub("", line)
        line = line.translate({ord(char): _plain_character(char) for char in set(line)})
    return _QUOTED_REPLY.sub("", line)


def _plain_character(char: str) -> str:
    normal = unicodedata.normalize("NFKC", char)
    # A character that stands for a whole phrase is left alone, or a short text could become huge.
    return _PLAIN.get(char, _PLAIN.get(normal, normal if len(normal) <= 2 else char))
