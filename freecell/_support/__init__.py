"""Plumbing that knows nothing of cards: argument checks, safe file writes, worker threads."""
