"""Readers of text that has a structure. Each gives its one reading or an error, never a guess."""
