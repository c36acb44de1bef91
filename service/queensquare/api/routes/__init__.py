"""One module for each topic. A view is a call to the core."""
