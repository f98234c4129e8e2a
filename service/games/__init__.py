"""The use cases of a game: each loads it, asks the rules, and appends or shows the outcome."""
