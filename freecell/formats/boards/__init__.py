"""Reading a board's text.

`classify` says what each line is, `blocks` finds where each board ends, and `parsing` picks its
reader. Each gives a `Reading`, and `signs` refuses one that shows another game than it is read as.
JSON, XML, PDDL and labelled columns have one reading each. For any other text `pasted` tries every
plausible one, with `rows` and `grid` for a screen's, and refuses the text unless one is left.
"""
