"""The use cases. A handler executes a command, and a query reads. Neither holds a rule."""
