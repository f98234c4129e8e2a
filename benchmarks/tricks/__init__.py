"""What each speed trick is worth: the CPU of a move on a server that goes without it."""
