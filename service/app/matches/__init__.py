"""Matches. Their games are ordinary games, which share one set of tokens."""
