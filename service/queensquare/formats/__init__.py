"""Bytes to a grid, and a grid to bytes."""
