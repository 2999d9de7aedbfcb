"""What each line of a board's text is, before any reader puts the lines together."""
