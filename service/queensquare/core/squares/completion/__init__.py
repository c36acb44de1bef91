"""Filling the blanks of a square. Start at `search`; `strategy` says which method runs when."""
