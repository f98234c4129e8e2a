"""A registered player: a program that is seated by name, and plays with one key."""
