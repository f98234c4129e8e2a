"""The routes, one blueprint a subject. A route only checks its input and calls a use case."""
