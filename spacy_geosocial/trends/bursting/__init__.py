"""The hashtags, places and classes that stand far above their forecast. The report uses `scan` without pandas."""
