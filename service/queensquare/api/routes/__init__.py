"""One module for each topic. A view does little more than call the core."""
