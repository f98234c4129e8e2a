"""The handlers and queries of one game."""
