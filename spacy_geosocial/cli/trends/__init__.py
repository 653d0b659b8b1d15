"""The actions of `geosocial trends`, and the reading and writing that they share."""
