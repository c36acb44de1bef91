"""A package, so that the browser and the proxy stop when its tests end."""
