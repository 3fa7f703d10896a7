"""Word knowledge: WordNet, FrameNet and word vectors, from tables that ship in the package."""
