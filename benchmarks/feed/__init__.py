"""What the feed costs a move, and how fast it is read and posted."""
