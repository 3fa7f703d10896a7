"""From labelled spans to each process's ranked fillers."""
