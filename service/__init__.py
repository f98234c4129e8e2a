"""The event store, the use cases over it, and the HTTP API over those."""
