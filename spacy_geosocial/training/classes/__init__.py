"""Training the classifier, and comparing it with other models."""
