"""Only `health` is here: containers name it by this path, so it stays."""
