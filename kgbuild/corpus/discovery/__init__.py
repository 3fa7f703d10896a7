"""Finding processes with no names and no parser: terms, cues, tally, features, network, choice."""
