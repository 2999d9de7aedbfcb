"""Plumbing that knows nothing of cards: argument checks, safe file writes and CSV."""
