"""Everything that is kept in Redis. The streams are the truth; the rest can be rebuilt."""
