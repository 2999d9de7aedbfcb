from freecell.wording import BUILDING, FILLING, sentences, title  # noqa: F401
