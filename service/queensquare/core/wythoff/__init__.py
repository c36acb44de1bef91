"""Wythoff's game: losing pairs, perfect play and the board."""
