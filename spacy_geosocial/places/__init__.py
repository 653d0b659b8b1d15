"""Finding the places in a post, and saying where they are."""
