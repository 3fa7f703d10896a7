"""From documents to the sentences that speak of a process."""
