"""The default estimator, which weighs every kind of evidence."""
