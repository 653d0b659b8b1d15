"""Readers of the data that the world gazetteer is compiled from. They need the `train` extra."""
