"""Squares as formulas from (row, column) to a value."""
