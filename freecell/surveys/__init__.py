"""Surveys: studies of up to billions of deals, kept in a file that outlives a crash."""

from freecell.surveys.results import Survey
from freecell.surveys.starting import survey

__all__ = ["Survey", "survey"]
