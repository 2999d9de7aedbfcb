"""Telling a survey's file by its first bytes, so that no output replaces one."""

import os
from pathlib import Path

APPLICATION_ID = b"FCsv"
_ID_AT = 68  # in SQLite's header
_PAGE = 4096


def is_survey(path: str | os.PathLike[str]) -> bool:
    """Whether a file's first page has a survey's id or, if that is damaged, its tables' words."""
    try:
        if not Path(path).is_file():  # reading a pipe would take its data
            return False
        with Path(path).open("rb") as file:
            page = file.read(_PAGE)
    except OSError:
        return False
    return page.startswith(APPLICATION_ID, _ID_AT) or (
        b"\0" in page and b"unsolvable INTEGER" in page
    )
