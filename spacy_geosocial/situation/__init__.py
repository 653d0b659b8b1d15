"""What is happening: classes, duplicates, concepts and summaries."""
