"""Users: their keys, their names at the edge, their games, and their erasure."""
