"""A trained model as a whole: training it, labelling with it and scoring it."""
