"""The web pages, and the shapes that they draw."""
