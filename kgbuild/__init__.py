"""Learn what undergoes, enables and results from each process in science text."""

__version__ = "0.1.0"
