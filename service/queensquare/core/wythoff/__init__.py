"""Wythoff's game: its rules, perfect and imperfect play, sums of games and the board."""
