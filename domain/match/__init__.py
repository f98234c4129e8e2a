"""A match: games with the same seating, until a side has enough points."""
