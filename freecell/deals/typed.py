"""Deal numbers and ranges as people type them."""

import re
import unicodedata

from freecell._support.checks import quote
from freecell.deals.numbers import check_deal_number

_TYPED = re.compile(
    r"""
    (?:(?:microsoft|windows|pysol(?:fc)?|kpat(?:ience)?)\ )?
    (?:free\ ?cell\ ?)? (?:(?:game|deal)\ ?)?
    (?:(?:number|no\.?)\ ?)? (?::\ ?)? (?:\#\ ?)?
    (?P<microsoft>ms\ ?\#?)?
    (?P<digits>-?[0-9]+ | [0-9]{1,3} (?P<mark>[,_\ '’]) [0-9]{3} (?:(?P=mark)[0-9]{3})*
        | (?=.{19}) [0-9]{1,8} (?:[-\ ][0-9]{4,8}){2,})
    """,
    re.VERBOSE,
)


def _match_typed(text: str) -> re.Match[str] | None:
    if len(text) > 200:
        return None
    plain = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("−", "-")
    return _TYPED.fullmatch(" ".join(plain.lower().split()))


def is_deal_number(text: str) -> bool:
    """Whether text is written like a deal number, in range or not."""
    return _match_typed(text) is not None


def parse_deal(text: str, scheme: str = "microsoft") -> tuple[int, str]:
    """A typed deal number and its scheme, which is `scheme` unless the text names another."""
    match = _match_typed(text)
    if match is None:
        raise ValueError(
            f"{quote(text)} is not a deal number: write a whole number, as in 617, #617 or 11,982"
        )
    if match["microsoft"] or match[0].startswith(("microsoft", "windows")):
        scheme = "microsoft"
    elif named := re.match("pysol|kpat", match[0]):
        scheme = named[0]
    sign = -1 if match["digits"].startswith("-") else 1
    return check_deal_number(sign * int(re.sub("[^0-9]", "", match["digits"])), scheme), scheme


def parse_deal_range(text: str, scheme: str = "microsoft") -> range | None:
    """The deals of "1-32000" or "1..32,000", both ends included; None if text is no range."""
    ends = re.split(r"(?<=[0-9]) ?(?:[-–—]|\.\.\.?) ?", text.strip())
    if len(ends) != 2 or not all(map(is_deal_number, ends)):
        return None
    (first, one), (last, other) = (parse_deal(end, scheme) for end in ends)
    if scheme in ("random", "kpat") and {one, other} != {scheme}:
        raise ValueError(f"the range {quote(text)} names a scheme other than {scheme!r}")
    if first > last:
        raise ValueError(f"the range {quote(text)} runs backwards: write {last}-{first}")
    return range(first, last + 1)
