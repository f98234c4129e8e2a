"""Showing games and progress in a terminal."""
