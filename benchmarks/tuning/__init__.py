"""The commands that make the engine's tuned numbers. Run each from the repository's root."""
