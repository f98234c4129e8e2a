"""The event store, the use cases over it, and the HTTP API over those.

Imports point down: web, audit, app, backend, reactions, store, ephemeral, connections.
"""
