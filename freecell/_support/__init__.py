"""Plumbing that knows nothing of cards: argument checks, safe file writes, CSV and signals."""
