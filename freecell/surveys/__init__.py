"""Surveys: studies of up to billions of deals, kept in a file that outlives a crash."""

from freecell.surveys.results import Survey
from freecell.surveys.starting import survey
from freecell.surveys.summaries import Summary

__all__ = ["Summary", "Survey", "survey"]
