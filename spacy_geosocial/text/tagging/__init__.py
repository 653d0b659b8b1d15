"""Universal part-of-speech tags and lemmas for posts."""
