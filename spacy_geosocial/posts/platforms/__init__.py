"""Each platform's records as posts. None knows how its records were stored."""
