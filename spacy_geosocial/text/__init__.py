"""The words of a post: tokens and hashtags."""
