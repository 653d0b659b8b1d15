"""Readers of the data that gazetteers are compiled from. They need the `train` extra."""
