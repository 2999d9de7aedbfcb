"""Guessing how a pasted text lays out its cards, when no label says so.

Every plausible reading is tried: a column a line, patsolve's form, rows, and rows under a top line
of cells and foundations. Those that make no whole deck are dropped, then those that no game could
reach. One reading left is the answer. Otherwise the error shows the readings.
"""
