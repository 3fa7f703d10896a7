"""The whole flow from sources to a new generation of the store, in parallel and cached."""
