"""The ways that records are stored. A format is told by the content: exports are often named wrongly."""
