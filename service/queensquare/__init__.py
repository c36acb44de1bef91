"""A stateless JSON service for magic squares and Wythoff's game."""

__version__ = "1.1.0"
