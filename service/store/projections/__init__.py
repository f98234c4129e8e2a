"""What is derived from the streams so that it can be looked up: indexes, and rating totals."""
