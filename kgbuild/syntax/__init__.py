"""From sentences to parses, logical arguments and logic forms (Rus 2004)."""
