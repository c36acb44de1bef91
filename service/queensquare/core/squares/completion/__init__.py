"""Filling the blanks of a square, and setting puzzles."""
