"""Games played over HTTP while the service is broken in seeded ways, then checked."""
