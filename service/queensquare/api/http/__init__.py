"""How any request is served. Start at `route`."""
