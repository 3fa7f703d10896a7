"""One module a command or family of commands; each registers itself with the app."""
