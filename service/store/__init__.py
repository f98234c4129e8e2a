"""The event store. The streams are the truth, and the projections can be rebuilt from them."""
