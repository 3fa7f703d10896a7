"""The textbooks that shipped weights may learn from."""

BOOKS = ("astronomy", "biology", "chemistry", "college-physics", "concepts-of-biology")
"""Those under CC BY."""
