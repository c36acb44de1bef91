"""From a grid, a board or a worksheet to bytes."""
