"""The steps of `project.yml`. They need the `train` extra."""
