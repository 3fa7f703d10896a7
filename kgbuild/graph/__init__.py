"""From ranked fillers to RDF in a store, and from the store to answers."""
