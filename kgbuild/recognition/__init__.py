"""From a description to the processes that it fits."""
